import { type AdviceTable, adviceFor } from '#main/shared/grading/advice';
import { type Asset, viewOf } from '#main/shared/grading/asset';
import { LETTERS, OBSERVERS_IN_WORDS } from '#main/shared/grading/grade';
import { groupBy } from '#main/shared/group-by';
import type { Block } from '../document/blocks';
import { assetNumbers, listed } from './contents';

const ACTIONS_SHOWN = 3;

/** The advice that would gain most: that which stands to win the most letters, over all the assets that need it. */
export function actionsBlocks(assets: Asset[], table: AdviceTable): Block[] {
  const needs = assets.flatMap((asset, rank) => {
    const { now } = asset;
    if (!now || now.grade === 'A') return [];
    const advice = adviceFor(table, asset, viewOf(asset, now), now.decidedBy);
    return [{ rank, advice, observer: now.decidedBy, letters: LETTERS.indexOf(now.grade) }];
  });
  const gainOf = (some: typeof needs): number => some.reduce((sum, { letters }) => sum + letters, 0);
  const best = [...groupBy(needs, ({ advice }) => advice).values()]
    .sort((a, b) => gainOf(b) - gainOf(a))
    .slice(0, ACTIONS_SHOWN);
  if (best.length === 0) return [];
  return [
    { kind: 'heading', text: 'What would gain most' },
    {
      kind: 'table',
      columns: [
        { label: 'For', share: 0.26 },
        { label: 'Action', share: 0.74 },
      ],
      rows: best.map((some) => [
        {
          title: assetNumbers(some.map(({ rank }) => rank)),
          detail: `against ${listed([...new Set(some.map(({ observer }) => OBSERVERS_IN_WORDS[observer]))])}`,
        },
        some[0].advice,
      ]),
    },
  ];
}
