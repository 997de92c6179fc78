import { Anchor, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Asset, type AssetView, gradeBefore, isGraded } from '#main/shared/grading/asset';
import { EVERY_OBSERVER, formatScore, OBSERVERS } from '#main/shared/grading/grade';
import { shortened } from '#main/shared/wording';
import { shortName } from '../imagery/scenes';
import { showScreen } from '../shell/screens';
import { selectScene } from '../shell/session';
import { GradeBadge, TargetBadge } from './grade-badge';
import { KindSelect, OwnCheckbox } from './object-marks';
import { useGradesScreen } from './state';

/** `isDecidedElsewhere` says that the gallery's filter hides the view that decides the object's grade. */
export type Row = AssetView & { asset: Asset; isDecidedElsewhere: boolean };

interface Column {
  label: string;
  sortKey(row: Row): string | number;
  cell(row: Row): ReactNode;
}

const UNGRADED = 7;
/** Characters. A longer name would push the grades off the screen. */
const LONGEST_NAME = 40;

function showOnMap({ sceneId, targetId }: Row): void {
  selectScene(sceneId, targetId);
  useGradesScreen.setState({ view: 'Map' });
}

function assetGrade({ asset, isDecidedElsewhere }: Row): ReactNode {
  const { now, reason, isOrderUnknown } = asset;
  const before = gradeBefore(asset);
  return (
    <Group gap={6} wrap="nowrap" title={reason ?? undefined}>
      <GradeBadge letter={now?.grade} otherwise="Not assessed" />
      {before && `was ${before}`}
      {isDecidedElsewhere && (
        <span title={`${now?.view.sceneName} decides, and the gallery’s filter hides it`}>
          by a hidden view
        </span>
      )}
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

export const COLUMNS: Column[] = [
  {
    label: 'Object',
    sortKey: (row) => row.asset.name,
    cell: ({ asset }) => <span title={asset.name}>{shortened(asset.name, LONGEST_NAME)}</span>,
  },
  {
    label: 'Ours',
    sortKey: (row) => Number(!row.asset.isOwn),
    cell: (row) => <OwnCheckbox asset={row.asset} />,
  },
  { label: 'Kind', sortKey: (row) => row.asset.kind, cell: (row) => <KindSelect asset={row.asset} /> },
  {
    label: 'Object’s grade',
    sortKey: (row) => row.asset.now?.score ?? UNGRADED,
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
    cell: (row) => <TargetBadge graded={row.graded} />,
  },
  {
    label: 'Score',
    sortKey: (row) => (isGraded(row) ? row.graded.score : UNGRADED),
    cell: (row) => isGraded(row) && `${formatScore(row.graded.score)}${row.graded.partial ? ' partial' : ''}`,
  },
  ...EVERY_OBSERVER.map(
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
