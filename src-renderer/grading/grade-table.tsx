import { Box, Checkbox, Group, Pagination, Table, Text, UnstyledButton } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import type { Asset } from '#main/shared/grading/asset';
import { inNaturalOrder } from '#main/shared/natural-order';
import { counted } from '#main/shared/wording';
import { useShownScenes } from '../imagery/scenes';
import type { ViewProps } from '../imagery/view-props';
import { AutoJob } from '../shell/auto-job';
import { Empty, IconButton, Loaded, Workspace } from '../shell/layout';
import { saveFile } from '../shell/save-file';
import { COLUMNS } from './grade-columns';
import { LinkBar } from './link-bar';
import { gradesApi, useAssets } from './state';

const PAGE = 100;

function Rows({ assets, sceneIds }: { assets: Asset[]; sceneIds: number[] }): ReactElement {
  const [sort, setSort] = useState({ column: COLUMNS[3], sign: 1 });
  const [page, setPage] = useState(1);
  const [ticked, setTicked] = useState<number[]>([]);
  const shown = new Set(sceneIds);
  const rows = assets
    .flatMap((asset) => {
      const isDecidedElsewhere = asset.now !== null && !shown.has(asset.now.view.sceneId);
      return asset.views
        .filter(({ sceneId }) => shown.has(sceneId))
        .map((view) => ({ ...view, asset, isDecidedElsewhere }));
    })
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
          {counted(assets.length, 'object')}, {assets.filter(({ isOwn }) => isOwn).length} ours,{' '}
          {counted(rows.length, 'view')}
        </Text>
      </Group>
    </>
  );
}

/** Every target of the scenes in the gallery. */
export function GradeTableView({ controls }: Pick<ViewProps, 'controls'>): ReactElement {
  const body = {
    json: {
      sceneIds: useShownScenes()
        .filter(({ targetCount }) => targetCount > 0)
        .map(({ id }) => id),
    },
  };
  const table = useAssets(body.json.sceneIds);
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
        {({ assets, pending, unmatched }) => (
          <>
            {pending + unmatched > 0 && (
              <Box p="sm" maw={420}>
                <AutoJob
                  kind="grade"
                  need={JSON.stringify([body, assets.length])}
                  label={pending ? `Grade ${counted(pending, 'more target')}` : 'Link the views'}
                  start={() => gradesApi.run.$post(body)}
                />
              </Box>
            )}
            {assets.length ? (
              <Rows assets={assets} sceneIds={body.json.sceneIds} />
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
