import type { Asset, GradedView } from '#main/shared/grading/asset';
import { gradeName, OBSERVERS, type Observer } from '#main/shared/grading/grade';
import type { Block, Cell } from '../document/blocks';
import { assetTitle, decidingView, flownOn, gradeBadge, type ScenePictures } from './contents';

const FLIGHTS_SHOWN = 5;

/** A one-row table of equal columns. */
function strip(entries: [label: string, cell: Cell][], slots: number = entries.length): Block {
  return {
    kind: 'table',
    columns: entries.map(([label]) => ({ label, share: 1 / slots })),
    rows: [entries.map(([, cell]) => cell)],
  };
}

function history({ history: flights }: Asset): Block[] {
  if (flights.length < 2) return [];
  const entries = flights
    .slice(-FLIGHTS_SHOWN)
    .map((view): [string, Cell] => [
      flownOn(view),
      { badge: gradeBadge(view.graded.grade), detail: view.flight },
    ]);
  return [{ kind: 'heading', text: 'This asset, flight by flight' }, strip(entries)];
}

export function targetPage(asset: Asset, rank: number, view: GradedView, scene: ScenePictures): Block[] {
  const { graded } = view;
  const { chips, charts } = scene.targets[view.number];
  const outlines = [{ outline: scene.outlines[view.number - 1], colour: '#ffd400' }];
  const [low, high] = graded.interval.map((score) => score.toFixed(1));
  const facts = [
    `${graded.className}, ${graded.pixels.toLocaleString('en')} px`,
    `${view.sceneName}, target ${view.number}`,
    flownOn(view),
    view.position && `${view.position[1].toFixed(6)}°, ${view.position[0].toFixed(6)}°`,
    graded.partial && 'PARTIAL VIEW: cut by the scene’s edge',
    view !== decidingView(asset) && 'another view decides this asset’s grade',
  ];
  const observers = Object.entries(OBSERVERS).map(([observer, label]): [string, Cell] => {
    const seen = graded.observers[observer as Observer];
    return [
      label,
      seen
        ? { badge: gradeBadge(seen.grade), detail: `score ${seen.score.toFixed(1)}` }
        : { title: 'Not assessed', detail: 'no such band was flown' },
    ];
  });
  return [
    { kind: 'title', text: assetTitle(asset, rank) },
    { kind: 'note', text: facts.filter(Boolean).join('  ·  ') },
    {
      kind: 'lead',
      text: `${gradeName(graded.grade)}, score ${graded.score.toFixed(1)} (${low} to ${high}). ${graded.finding} ${graded.advice}`,
    },
    strip(observers),
    {
      kind: 'figures',
      columns: 4,
      height: 122,
      figures: chips.pictures.map(({ label, picture }) => ({
        caption: label,
        picture,
        window: chips.window,
        outlines,
      })),
    },
    ...charts,
    ...history(asset),
  ];
}
