import type { Asset } from '#main/shared/grading/asset';
import { isGraded } from '#main/shared/grading/asset';
import { LETTERS } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import type { Point } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import type { Block, Cell, Figure } from '../document/blocks';
import {
  ASSETS_ON_PAGE_ONE,
  assetTitle,
  decidingView,
  gradeBadge,
  mappedScenes,
  type ReportContents,
  seenIn,
} from './contents';

/** More than this hide the picture. */
const MARKERS_PER_MAP = 25;

const lettersOf = (assets: Asset[]): string[] =>
  assets.flatMap((asset) => decidingView(asset)?.graded.grade ?? []);

function overallState(assets: Asset[]): string {
  const letters = lettersOf(assets);
  if (letters.length === 0)
    return assets.length
      ? 'No asset could be graded. The reasons follow.'
      : 'No targets are marked, so nothing was graded.';
  const exposed = letters.filter((letter) => letter >= 'D').length;
  const bands = assets.flatMap((asset) => decidingView(asset)?.graded.giveaway?.band ?? []);
  const timesNamed = (band: string): number => bands.filter((other) => other === band).length;
  const [commonest] = [...new Set(bands)].sort((a, b) => timesNamed(b) - timesNamed(a));
  // A sliver at a scene's edge may look like ground, and proves nothing.
  const hidden = lettersOf(assets.filter((asset) => !decidingView(asset)?.graded.partial)).filter(
    (letter) => letter <= 'B',
  ).length;
  const ungraded = assets.length - letters.length;
  return [
    `${exposed} of ${counted(letters.length, 'graded asset')} ${exposed === 1 ? 'is' : 'are'} plainly visible (D or worse), and ${hidden} seen whole and well hidden (A or B).`,
    commonest && `The band that exposes most is ${commonest}.`,
    ungraded > 0 && `${ungraded} could not be graded.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function sceneMap({ assets, pictures }: ReportContents, sceneId: number): Figure[] {
  const { map, outlines, gsd } = pictures[sceneId];
  if (!map) return [];
  const shown = assets
    .flatMap((asset, rank) => {
      const view = decidingView(asset);
      return view?.sceneId === sceneId ? [{ view, rank, outline: outlines[view.number - 1] }] : [];
    })
    .slice(0, MARKERS_PER_MAP);
  const markers = shown.toReversed().map(({ view: { graded }, rank, outline }) => {
    const { x, y, width, height } = boundsOf(outline);
    return {
      at: [x + width / 2, y + height] as Point,
      badge: gradeBadge(graded.grade, `${rank + 1} ${graded.grade}`),
    };
  });
  const caption = seenIn(shown[0].view);
  return [
    {
      caption,
      picture: map.pictures[0].picture,
      window: map.window,
      gsd,
      markers,
      outlines: shown.map(({ outline }) => ({ outline, colour: '#ffffff' })),
    },
  ];
}

/** The table of assets from the `first`, counting from 0. */
export function assetTable(assets: Asset[], first: number): Block {
  const rows = assets.map((asset, index): Cell[] => {
    const view = decidingView(asset);
    const name = assetTitle(asset, first + index);
    if (!view) {
      const ungraded = asset.views.find((other) => !isGraded(other)) ?? asset.views[0];
      const { graded } = ungraded;
      return [
        { title: name, detail: seenIn(ungraded) },
        'Not graded',
        graded.grade === null ? graded.reason : '',
        '',
      ];
    }
    const before = asset.history.at(-2);
    const notes = [
      `score ${view.graded.score.toFixed(1)}`,
      before && `was ${before.graded.grade}`,
      asset.isOrderUnknown && 'worst of flights in unknown order',
      view.graded.partial && 'partial view',
      asset.undecidedIn && 'no whole view in its latest flight',
    ];
    return [
      { title: name, detail: seenIn(view) },
      { badge: gradeBadge(view.graded.grade), detail: notes.filter(Boolean).join(', ') },
      view.graded.finding,
      view.graded.advice,
    ];
  });
  const columns = [
    ['Asset', 0.21],
    ['Grade', 0.15],
    ['What exposes it', 0.35],
    ['What to change', 0.29],
  ] as const;
  return { kind: 'table', columns: columns.map(([label, share]) => ({ label, share })), rows };
}

/** The page that stands alone. */
export function summaryPage(contents: ReportContents): Block[] {
  const { details, assets, dataName, date, isSynthetic } = contents;
  const letters = lettersOf(assets);
  const figures = mappedScenes(assets).flatMap((sceneId) => sceneMap(contents, sceneId));
  const rest = assets.length - ASSETS_ON_PAGE_ONE;
  const opening: Block[] = [
    { kind: 'title', text: details.title },
    {
      kind: 'note',
      text: [date, details.author, dataName, isSynthetic && 'SYNTHETIC DATA'].filter(Boolean).join('  ·  '),
    },
    { kind: 'lead', text: overallState(assets) },
  ];
  if (assets.length === 0) return opening;
  return [
    ...opening,
    {
      kind: 'tiles',
      tiles: LETTERS.map((letter) => ({
        badge: gradeBadge(letter),
        value: `${letters.filter((other) => other === letter).length}`,
      })),
    },
    { kind: 'figures', columns: Math.max(1, figures.length), height: 215, figures },
    { kind: 'heading', text: 'Worst hidden first' },
    assetTable(assets.slice(0, ASSETS_ON_PAGE_ONE), 0),
    {
      kind: 'note',
      text: `Map markers give an asset’s number and grade. Scores run from 6 (A) to 1 (F).${rest > 0 ? ` ${counted(rest, 'more asset')} follow${rest === 1 ? 's' : ''}.` : ''}`,
    },
  ];
}
