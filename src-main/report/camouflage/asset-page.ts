import { bandInWords } from '#main/shared/band-names';
import { type Chips, TRUE_COLOUR } from '#main/shared/chips';
import { adviceFor, spotAdvice } from '#main/shared/grading/advice';
import { type Asset, type ObserverStanding, type Standing, viewOf } from '#main/shared/grading/asset';
import {
  EVERY_OBSERVER,
  GRADES,
  gradeName,
  isHidden,
  JUDGED_COLOUR,
  OBSERVERS,
  OBSERVERS_IN_WORDS,
  type Observer,
  type ObserverGrade,
} from '#main/shared/grading/grade';
import { centreOf } from '#main/shared/outline';
import type { Block, Cell, Figure } from '../document/blocks';
import { gradeCell } from './asset-table';
import {
  assetTitle,
  flownOn,
  gradeBadge,
  gridReference,
  type ReportContents,
  type TargetPictures,
} from './contents';

const FLIGHTS_SHOWN = 5;
const DRAWN = '#ffd400';

const picturesOf = ({ pictures }: ReportContents, { view }: ObserverStanding): TargetPictures =>
  pictures[view.sceneId].targets[view.number];

function seenBy(asset: Asset, standing: Standing, observer: Observer): ObserverGrade | null {
  const worst = standing.observers[observer];
  return worst && viewOf(asset, worst).graded.observers[observer];
}

function observerTable(asset: Asset, now: Standing, observers: Observer[]): Block {
  const unseen = now.isPartial
    ? 'The part in view does not show it, or no such band was flown.'
    : 'No such band was flown.';
  return {
    kind: 'table',
    columns: [
      { label: 'Observer', share: 0.17 },
      { label: 'Grade', share: 0.17 },
      { label: 'Why', share: 0.66 },
    ],
    rows: observers.map((observer): Cell[] => [
      { title: OBSERVERS[observer] },
      gradeCell(asset, observer),
      seenBy(asset, now, observer)?.finding ?? unseen,
    ]),
  };
}

/** The picture that shows what an observer sees: true colour for the eye, and otherwise the band that it blames. */
function chipFor(
  { pictures }: Chips,
  observer: Observer,
  band: string | undefined,
): Chips['pictures'][number] | undefined {
  const own = pictures.filter((chip) => observer === 'all' || chip.observer === observer);
  const wanted = observer === 'eye' ? TRUE_COLOUR : band;
  return own.find(({ label }) => label === wanted) ?? (observer === 'all' ? own[0] : own.at(-1));
}

function observerFigure(
  contents: ReportContents,
  asset: Asset,
  standing: Standing,
  observer: Observer,
  when: string,
): Figure[] {
  const worst = standing.observers[observer];
  if (!worst || !asset.now) return [];
  const { chips, outline } = picturesOf(contents, worst);
  const chip = chipFor(chips, observer, seenBy(asset, asset.now, observer)?.giveaway?.band);
  if (!chip) return [];
  const { part } = viewOf(asset, worst).graded;
  const judged =
    part && seenBy(asset, standing, observer)?.isOfPart ? [{ outline: part, colour: JUDGED_COLOUR }] : [];
  const shown = chip.label === TRUE_COLOUR ? 'true colour' : bandInWords(chip.label);
  return [
    {
      caption: `${OBSERVERS[observer]}${when}\n${gradeName(worst.grade)}\nShown in ${shown}`,
      window: chips.window,
      pictures: [{ picture: chip.picture, window: chips.window }],
      outlines: [{ outline, colour: DRAWN }, ...judged],
    },
  ];
}

/** What each sensor saw, with the flight before beside it where there is one. */
function observerFigures(contents: ReportContents, asset: Asset, now: Standing): Block[] {
  const before = asset.earlier.at(-1);
  const assessed = contents.settings.observers.filter((observer) => now.observers[observer]);
  const sensors = assessed.length > 1 ? assessed.filter((observer) => observer !== 'all') : assessed;
  const paired = sensors.filter((observer) => before?.observers[observer]);
  const figures = [...paired, ...sensors.filter((observer) => !paired.includes(observer))].flatMap(
    (observer) => [
      ...(before ? observerFigure(contents, asset, before, observer, ', before') : []),
      ...observerFigure(contents, asset, now, observer, before ? ', now' : ''),
    ],
  );
  const when = before ? `Before is ${flownOn(before)}, and now is ${flownOn(now)}. ` : '';
  return [
    { kind: 'figures', columns: paired.length ? 4 : 3, height: 165, figures },
    {
      kind: 'note',
      text: `${when}Each picture is that observer’s worst view. Yellow is the outline as marked. Where pink is drawn, the pixels within it stood out and were judged; elsewhere the whole outline was.`,
    },
  ];
}

function spotBlocks({ spot, outline }: TargetPictures, gsd: number | null): Block[] {
  if (!spot) return [];
  const { window, pictures } = spot.map;
  const white = { text: 'now', colour: '#ffffff', ink: '#000000' };
  const figure: Figure = {
    caption: 'The better spot, and the grade to expect there.',
    window,
    gsd,
    pictures: [{ picture: pictures[0].picture, window }],
    outlines: [{ outline, colour: DRAWN }],
    markers: [
      { at: centreOf(outline), badge: white },
      { at: spot.at, badge: { ...GRADES[spot.grade], text: `spot ${spot.grade}` } },
    ],
  };
  return [
    { kind: 'text', text: spotAdvice(spot) },
    { kind: 'figures', columns: 1, leastHeight: 70, height: 200, figures: [figure] },
  ];
}

function history({ earlier, now }: Asset): Block[] {
  if (earlier.length < 2 || !now) return [];
  const flights = [...earlier, now].slice(-FLIGHTS_SHOWN);
  return [
    { kind: 'heading', text: 'Flight by flight' },
    {
      kind: 'table',
      columns: flights.map((standing) => ({ label: flownOn(standing), share: 1 / flights.length })),
      rows: [
        flights.map(({ grade, decidedBy }) => ({ badge: gradeBadge(grade), detail: OBSERVERS[decidedBy] })),
      ],
    },
  ];
}

/** What the other sensors would still see once the worst is dealt with, worst first. */
function laterAdvice({ advice }: ReportContents, asset: Asset, now: Standing, first: string): Block[] {
  const given = new Set([first]);
  return EVERY_OBSERVER.flatMap((observer) => {
    const worst = now.observers[observer];
    return worst && observer !== 'all' && !isHidden(worst) ? [{ observer, worst }] : [];
  })
    .sort((a, b) => a.worst.score - b.worst.score)
    .flatMap(({ observer, worst }): Block[] => {
      const text = adviceFor(advice, asset, viewOf(asset, worst), observer);
      if (given.has(text)) return [];
      given.add(text);
      return [{ kind: 'text', text: `Then, against ${OBSERVERS_IN_WORDS[observer]}: ${text}` }];
    });
}

export function assetPage(contents: ReportContents, asset: Asset, now: Standing, rank: number): Block[] {
  const own = picturesOf(contents, now);
  const reference = gridReference(asset);
  const viewCount = asset.views.filter(({ flight }) => flight === now.flight).length;
  const facts = [
    reference ? `MGRS ${reference}` : 'No position is known',
    asset.kind,
    `flight ${flownOn(now)}`,
    `${viewCount > 1 ? `${viewCount} views, the worst` : 'seen'} in ${now.view.sceneName}`,
    now.isPartial && 'SEEN ONLY IN PART: it may be worse',
  ];
  const advice = adviceFor(contents.advice, asset, viewOf(asset, now), now.decidedBy);
  return [
    { kind: 'title', text: assetTitle(asset, rank) },
    { kind: 'note', text: facts.filter(Boolean).join('  ·  ') },
    { kind: 'lead', text: `${gradeName(now.grade)}. ${seenBy(asset, now, now.decidedBy)?.finding}` },
    observerTable(asset, now, contents.settings.observers),
    ...observerFigures(contents, asset, now),
    ...history(asset),
    { kind: 'heading', text: 'What to change' },
    { kind: 'text', text: advice },
    ...laterAdvice(contents, asset, now, advice),
    ...spotBlocks(own, contents.pictures[now.view.sceneId].gsd),
  ];
}
