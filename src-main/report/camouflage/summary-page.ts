import { formatTime } from '#main/shared/flights/flight';
import { EVERY_OBSERVER, isHidden, isPlainlyVisible, OBSERVERS_IN_WORDS } from '#main/shared/grading/grade';
import { groupBy } from '#main/shared/group-by';
import { counted } from '#main/shared/wording';
import type { Block, Figure } from '../document/blocks';
import { actionsBlocks } from './actions';
import { assetTable } from './asset-table';
import {
  ASSETS_ON_PAGE_ONE,
  assetNumbers,
  gradeBadge,
  laterFlight,
  listed,
  type ReportContents,
} from './contents';

/** The map takes the room that the rest of the page leaves, points. */
const MAP_HEIGHTS = { leastHeight: 90, height: 300 };
const FLIGHTS_SHOWN = 2;
const NAMES_SHOWN = 4;

const isAre = (count: number): string => (count === 1 ? 'is' : 'are');
const sentences = (parts: (string | false)[]): string => parts.filter(Boolean).join(' ');

function headline({ assets, unread, otherObjects }: ReportContents): string {
  const graded = assets.flatMap(({ now }) => now ?? []);
  const visible = graded.filter(isPlainlyVisible).length;
  const hidden = graded.filter(isHidden).length;
  const noticeable = graded.length - visible - hidden;
  const ungraded = assets.length - graded.length;
  const states = [
    visible > 0 && `${visible} ${isAre(visible)} plainly visible (D or worse)`,
    noticeable > 0 && `${noticeable} ${isAre(noticeable)} noticeable (C)`,
    hidden > 0 && `${hidden} ${isAre(hidden)} hidden (A or B)`,
    ungraded > 0 && `${ungraded} could not be assessed`,
  ].filter((state) => state !== false);
  const none = otherObjects
    ? 'No object is marked as our own, so none is assessed. Mark ours on the Grades screen.'
    : 'No assets are marked, so none is assessed.';
  return sentences([
    assets.length ? `Of ${counted(assets.length, 'asset')}, ${listed(states)}.` : none,
    unread.length > 0 && `${counted(unread.length, 'scene')} could not be read, and may show more.`,
  ]);
}

/** The observers that count, where they are not all, and the flights that give the grades. */
function scope(contents: ReportContents): Block[] {
  const { assets, flights } = contents;
  const { observers } = contents.settings;
  const deciding = flights.filter(({ name }) => assets.some(({ now }) => now?.flight === name)).toReversed();
  const flown = deciding.slice(0, FLIGHTS_SHOWN).map(({ name, startedAt, facts, notes }) => {
    const known = [startedAt ? formatTime(startedAt) : 'time unknown', ...facts].join(', ');
    return `Flight ${name}: ${known}. ${notes.length ? `Conditions: ${notes.join('; ')}.` : 'Light and weather were not noted.'}`;
  });
  const more = deciding.length - flown.length;
  const unordered = [...assets.keys()].filter((rank) => assets[rank].isOrderUnknown);
  const later = assets.map(({ now }) => now && laterFlight(contents, now));
  const older = [...later.keys()].filter((rank) => later[rank]);
  const text = sentences([
    observers.length < EVERY_OBSERVER.length &&
      `These grades count only ${listed(observers.map((observer) => OBSERVERS_IN_WORDS[observer]))}. Another sensor may see more.`,
    older.length > 0 &&
      `${assetNumbers(older)} ${isAre(older.length)} not marked in the latest flight, ${later[older[0]]?.name}, and may have changed.`,
    ...flown,
    more > 0 && `The other assets were last seen in ${counted(more, 'more flight')}.`,
    unordered.length > 0 &&
      `${assetNumbers(unordered)}: the order of the flights is not known, so the worst flight decides.`,
  ]);
  return text ? [{ kind: 'text', text }] : [];
}

function map({ sheets, pictures, assets }: ReportContents): Block[] {
  const figures = sheets
    .toSorted((a, b) => b.markers.length - a.markers.length)
    .map(
      ({ scenes, markers, ...sheet }): Figure => ({
        ...sheet,
        caption: assetNumbers(markers.map(({ rank }) => rank)),
        pictures: scenes.flatMap(({ sceneId, transform }) => {
          const drawn = pictures[sceneId].map;
          return drawn ? [{ picture: drawn.pictures[0].picture, window: drawn.window, transform }] : [];
        }),
        outlines: [],
        markers: markers.flatMap(({ rank, at }) => {
          const grade = assets[rank].now?.grade;
          return grade ? [{ at, badge: gradeBadge(grade, `${rank + 1} ${grade}`) }] : [];
        }),
      }),
    );
  return figures.length ? [{ kind: 'figures', columns: figures.length, ...MAP_HEIGHTS, figures }] : [];
}

function notAssessed({ assets, unread, otherObjects, settings }: ReportContents): Block[] {
  const ranks = [...assets.keys()];
  const byReason = groupBy(
    ranks.filter((rank) => !assets[rank].now),
    (rank) => assets[rank].reason,
  );
  const whole = ranks.filter((rank) => assets[rank].now?.isPartial === false);
  const unflown = settings.observers.flatMap((observer) => {
    const lacking = whole.filter((rank) => !assets[rank].now?.observers[observer]);
    const which = lacking.length < whole.length ? ` for ${assetNumbers(lacking).toLowerCase()}` : '';
    return lacking.length
      ? [`What ${OBSERVERS_IN_WORDS[observer]} would see is not known${which}, since no such band was flown.`]
      : [];
  });
  const reasons = [...byReason].map(([reason, some]) => `${assetNumbers(some)}: ${reason}`);
  const text = sentences([
    unread.length > 0 &&
      `The ${unread.length === 1 ? 'scene' : 'scenes'} ${listed(
        unread.map((name) => `“${name}”`),
        NAMES_SHOWN,
      )} could not be read.`,
    ...unflown,
    ...reasons.slice(0, 2),
    reasons.length > 2 && 'The last page gives the other reasons.',
    otherObjects > 0 && `${counted(otherObjects, 'object')} ${isAre(otherObjects)} not marked as our own.`,
  ]);
  return text
    ? [
        { kind: 'heading', text: 'Not assessed' },
        { kind: 'text', text },
      ]
    : [];
}

/** The page that stands alone. */
export function summaryPage(contents: ReportContents): Block[] {
  const { settings, assets, dataName, date, isSynthetic, advice } = contents;
  const rest = assets.length - ASSETS_ON_PAGE_ONE;
  const mapped = contents.sheets.flatMap(({ markers }) => markers.map(({ rank }) => rank));
  const unmapped = [...assets.keys()].filter((rank) => assets[rank].now && !mapped.includes(rank));
  const table: Block[] = [
    assetTable(contents, 0, ASSETS_ON_PAGE_ONE),
    {
      kind: 'note',
      text: sentences([
        'Grades run from A (like natural ground) to F, and the worst observer decides. Near-infrared is light beyond red, which night sights see. Thermal is heat. All bands is a computer that uses every band at once.',
        unmapped.length > 0 && `${assetNumbers(unmapped)} ${isAre(unmapped.length)} not on the map.`,
        rest > 0 && `The next page has ${counted(rest, 'more asset')}.`,
      ]),
    },
  ];
  return [
    { kind: 'title', text: settings.title },
    {
      kind: 'note',
      text: [date, settings.author, dataName, isSynthetic && 'SYNTHETIC DATA'].filter(Boolean).join('  ·  '),
    },
    { kind: 'lead', text: headline(contents) },
    ...scope(contents),
    ...map(contents),
    ...(assets.length ? table : []),
    ...actionsBlocks(assets, advice),
    ...notAssessed(contents),
  ];
}
