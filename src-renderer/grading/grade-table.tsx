import {
  Anchor,
  Autocomplete,
  Box,
  Button,
  Checkbox,
  Group,
  Pagination,
  Table,
  Text,
  UnstyledButton,
} from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import { type Asset, type AssetView, isGraded } from '#main/shared/grading/asset';
import { OBSERVERS } from '#main/shared/grading/grade';
import { inNaturalOrder } from '#main/shared/natural-order';
import { counted } from '#main/shared/wording';
import { shortName, useShownScenes } from '../imagery/scenes';
import type { ViewProps } from '../imagery/view-props';
import { json } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { Empty, IconButton, Loaded, Workspace } from '../shell/layout';
import { saveFile } from '../shell/save-file';
import { showScreen } from '../shell/screens';
import { selectScene } from '../shell/session';
import { edit } from '../shell/undo';
import { GradeBadge } from './grade-badge';
import { gradesApi, useGradesScreen } from './state';

type Row = AssetView & { asset: Asset };

interface Column {
  label: string;
  sortKey(row: Row): string | number;
  cell(row: Row): ReactNode;
}

const PAGE = 100;
const UNGRADED = 7;

function showOnMap({ sceneId, targetId }: Row): void {
  selectScene(sceneId, targetId);
  useGradesScreen.setState({ view: 'Map' });
}

function assetGrade({ asset: { views, history, isOrderUnknown, undecidedIn } }: Row): ReactNode {
  const before = history.at(-2);
  const now = history.at(-1);
  return (
    <Group gap={6}>
      <GradeBadge letter={now?.graded.grade} />
      {before && `was ${before.graded.grade}`}
      {now && views.every(({ targetId }) => targetId !== now.targetId) && (
        <span title={`${now.sceneName} decides, and the gallery’s filter hides it`}>by a hidden view</span>
      )}
      {now && undecidedIn && <span title={`No whole view in ${undecidedIn}`}>not of its latest flight</span>}
      {isOrderUnknown && (
        <Anchor
          component="button"
          inherit
          title="The order of its flights is not known, so the worst decides. Date them on the Flights screen."
          onClick={() => showScreen('flights')}
        >
          order unknown
        </Anchor>
      )}
    </Group>
  );
}

const COLUMNS: Column[] = [
  { label: 'Asset', sortKey: (row) => row.asset.name, cell: (row) => row.asset.name },
  {
    label: 'Asset’s grade',
    sortKey: (row) => row.asset.history.at(-1)?.graded.score ?? UNGRADED,
    cell: assetGrade,
  },
  {
    label: 'Seen in',
    sortKey: (row) => row.sceneName,
    cell: (row) => (
      <Anchor component="button" inherit underline="always" c="inherit" onClick={() => showOnMap(row)}>
        {shortName(row.sceneName)}
      </Anchor>
    ),
  },
  {
    label: 'Date',
    sortKey: (row) => row.capturedAt ?? '',
    cell: (row) => row.capturedAt?.slice(0, 10) ?? '–',
  },
  {
    label: 'This view',
    sortKey: (row) => (isGraded(row) ? row.graded.score : UNGRADED),
    cell: (row) => <GradeBadge letter={row.graded.grade} />,
  },
  {
    label: 'Score',
    sortKey: (row) => (isGraded(row) ? row.graded.score : UNGRADED),
    cell: (row) => isGraded(row) && `${row.graded.score.toFixed(1)}${row.graded.partial ? ' partial' : ''}`,
  },
  ...(['eye', 'nearInfrared', 'thermal'] as const).map(
    (observer): Column => ({
      label: OBSERVERS[observer],
      sortKey: (row) => (isGraded(row) && row.graded.observers[observer]?.score) || UNGRADED,
      cell: (row) =>
        isGraded(row) && (
          <GradeBadge letter={row.graded.observers[observer]?.grade} otherwise="Not assessed" />
        ),
    }),
  ),
  {
    label: 'Exposed by',
    sortKey: (row) => (isGraded(row) && row.graded.giveaway?.band) || '~',
    cell: ({ graded }) => (graded.grade === null ? graded.reason : graded.giveaway?.band),
  },
];

function LinkBar({
  chosen,
  names,
  onDone,
}: {
  chosen: Row[];
  names: string[];
  onDone(): void;
}): ReactElement {
  const [name, setName] = useState('');
  const link = (asset: string | null): Promise<void> =>
    edit(() => gradesApi.links.$post({ json: chosen.map(({ targetId }) => ({ targetId, asset })) })).then(
      onDone,
    );
  if (chosen.length === 0)
    return (
      <Text size="xs" c="dimmed">
        Tick the views of one thing to link them as an asset.
      </Text>
    );
  return (
    <Group gap={6} wrap="nowrap">
      <Autocomplete
        aria-label="Asset name"
        placeholder="Asset name"
        data={names}
        limit={20}
        value={name}
        onChange={setName}
      />
      <Button disabled={!name.trim()} onClick={() => link(name)}>
        Link {counted(chosen.length, 'view')}
      </Button>
      <Button variant="default" onClick={() => link(null)}>
        Unlink
      </Button>
    </Group>
  );
}

function Rows({ assets }: { assets: Asset[] }): ReactElement {
  const [sort, setSort] = useState({ column: COLUMNS[1], sign: 1 });
  const [page, setPage] = useState(1);
  const [ticked, setTicked] = useState<number[]>([]);
  const rows = assets
    .flatMap((asset) => asset.views.map((view) => ({ ...view, asset })))
    .sort((a, b) => {
      const first = sort.column.sortKey(a);
      const second = sort.column.sortKey(b);
      return (
        sort.sign * (typeof first === 'number' ? first - Number(second) : inNaturalOrder(first, `${second}`))
      );
    });
  const pages = Math.ceil(rows.length / PAGE);
  const first = (Math.min(page, pages) - 1) * PAGE;
  return (
    <>
      <Box flex={1} px="xs" style={{ overflow: 'auto' }}>
        <Table stickyHeader highlightOnHover style={{ whiteSpace: 'nowrap' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              {COLUMNS.map((column) => (
                <Table.Th
                  key={column.label}
                  aria-sort={column !== sort.column ? undefined : sort.sign > 0 ? 'ascending' : 'descending'}
                >
                  <UnstyledButton
                    fz="xs"
                    fw={600}
                    py={4}
                    onClick={() => setSort({ column, sign: column === sort.column ? -sort.sign : 1 })}
                  >
                    {column.label} {column === sort.column && (sort.sign > 0 ? '↑' : '↓')}
                  </UnstyledButton>
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.slice(first, first + PAGE).map((row) => (
              <Table.Tr key={row.targetId}>
                <Table.Td w={24}>
                  <Checkbox
                    aria-label={`Select ${row.graded.className} in ${row.sceneName}`}
                    checked={ticked.includes(row.targetId)}
                    onChange={({ target }) =>
                      setTicked(
                        target.checked
                          ? [...ticked, row.targetId]
                          : ticked.filter((id) => id !== row.targetId),
                      )
                    }
                  />
                </Table.Td>
                {COLUMNS.map(({ label, cell }) => (
                  <Table.Td key={label}>{cell(row)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Box>
      <Group justify="space-between" px="sm" h={44} flex="none" style={{ borderTop: 'var(--rule)' }}>
        <LinkBar
          chosen={rows.filter(({ targetId }) => ticked.includes(targetId))}
          names={[...new Set(rows.flatMap(({ linkedTo }) => linkedTo ?? []))]}
          onDone={() => setTicked([])}
        />
        <Pagination
          size="sm"
          total={pages}
          value={page}
          onChange={setPage}
          withControls={false}
          hideWithOnePage
        />
        <Text size="xs" c="dimmed">
          {counted(assets.length, 'asset')}, {counted(rows.length, 'view')}
        </Text>
      </Group>
    </>
  );
}

/** Every target of the scenes in the gallery. */
export function GradeTableView({ controls }: ViewProps): ReactElement {
  const body = {
    json: {
      sceneIds: useShownScenes()
        .filter(({ targetCount }) => targetCount > 0)
        .map(({ id }) => id),
    },
  };
  const table = useQuery({
    queryKey: ['assets', body],
    queryFn: () => json(gradesApi.assets.$post(body)),
    placeholderData: keepPreviousData,
  });
  return (
    <Workspace
      toolbar={
        <>
          {controls}
          <IconButton
            label="Export as CSV"
            icon={IconDownload}
            onClick={() => saveFile('grades.csv', gradesApi.export.$post(body))}
          />
        </>
      }
    >
      <Loaded query={table}>
        {({ assets, pending }) => (
          <>
            {pending > 0 && (
              <Box p="sm" maw={420}>
                <AutoJob
                  kind="grade"
                  need={JSON.stringify(body)}
                  label={`Grade ${counted(pending, 'more target')}`}
                  start={() => gradesApi.run.$post(body)}
                />
              </Box>
            )}
            {assets.length ? (
              <Rows assets={assets} />
            ) : (
              <Empty
                title="No targets in these scenes"
                next="Mark some on the Review screen, or find them on the Detect screen."
              />
            )}
          </>
        )}
      </Loaded>
    </Workspace>
  );
}
