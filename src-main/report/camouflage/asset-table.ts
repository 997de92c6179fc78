import { type Asset, gradeBefore } from '#main/shared/grading/asset';
import { type Letter, OBSERVERS, type Observer } from '#main/shared/grading/grade';
import type { Block, Cell } from '../document/blocks';
import { assetTitle, gradeBadge, gridReference } from './contents';

const NAME_SHARE = 0.26;

export const NOT_ASSESSED = 'Not assessed';

function changeSince(before: Letter | null, now: Letter | undefined): string {
  if (!before) return '';
  if (!now) return `was ${before}`;
  return before === now ? 'no change' : `${now < before ? 'better' : 'worse'}, was ${before}`;
}

/** An asset's grade with its change since the flight before: from one observer, or as a whole. */
export function gradeCell(asset: Asset, observer?: Observer): Cell {
  const now = (observer ? asset.now?.observers[observer] : asset.now)?.grade;
  const before = gradeBefore(asset, observer);
  const hasOtherBands = !observer && now && !before && asset.earlier.length > 0;
  const detail = hasOtherBands ? 'other bands before' : changeSince(before, now);
  return now ? { badge: gradeBadge(now), detail } : { title: NOT_ASSESSED, detail };
}

/** A row for each asset, numbered on from the `first`, counting from 0. */
export function assetTable(assets: Asset[], first: number, observers: Observer[]): Block {
  const rows = assets.map((asset, index): Cell[] => [
    {
      title: assetTitle(asset, first + index),
      detail: [gridReference(asset), asset.now?.isPartial && 'seen in part'].filter(Boolean).join(', '),
    },
    gradeCell(asset),
    ...observers.map((observer) => gradeCell(asset, observer)),
  ]);
  const labels = ['Overall', ...observers.map((observer) => OBSERVERS[observer])];
  const share = (1 - NAME_SHARE) / labels.length;
  return {
    kind: 'table',
    columns: [{ label: 'Asset', share: NAME_SHARE }, ...labels.map((label) => ({ label, share }))],
    rows,
  };
}
