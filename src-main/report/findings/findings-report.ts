import { placeInWords, VERDICT_WORDS } from '#main/shared/findings/findings';
import { formatTime } from '#main/shared/flights/flight';
import type { Point } from '#main/shared/target';
import { counted, shortened } from '#main/shared/wording';
import { version } from '../../../package.json';
import { type Block, columnWidth, type Figure, INK, type ReportDocument } from '../document/blocks';
import {
  type FindingsList,
  factsOf,
  kindOf,
  type ListedFinding,
  MOST_PICTURED,
  titleOf,
  VERDICT_COLOURS,
  type ViewChips,
} from './contents';

/** A picture of the ground, with the places of findings by their order in the list. */
export interface FindingsMap extends Omit<Figure, 'markers' | 'outlines'> {
  places: { index: number; at: Point }[];
}

export interface FindingsContents extends FindingsList {
  date: string;
  maps: FindingsMap[];
  /** By finding, then by its views. Null for a view whose scene could not be read. */
  chips: (ViewChips | null)[][];
}

/** More tags than this hide the ground. */
const MOST_MARKERS = 100;
const MAP_HEIGHTS = { alone: 380, several: 170 };
const MAP_COLUMNS = 3;
const CHIP_COLUMNS = { fewest: 6, most: 8 };
const NOTE_IN_TABLE = 80;

function headline(findings: ListedFinding[]): string {
  const count = (verdict: string): number => findings.filter((finding) => finding.verdict === verdict).length;
  const parts = [
    count('confirmed') > 0 && counted(count('confirmed'), 'confirmed object'),
    count('open') > 0 && `${counted(count('open'), 'object')} that nobody has reviewed`,
    count('rejected') > 0 && counted(count('rejected'), 'rejected object'),
  ].filter((part) => part !== false);
  return parts.length
    ? `This report lists ${new Intl.ListFormat('en-GB').format(parts)}.`
    : 'No object is reported.';
}

function mapBlocks({ maps, findings }: FindingsContents): Block[] {
  const figures = maps.map(({ places, ...map }): Figure => {
    const markers = places
      .filter(({ index }) => index < MOST_MARKERS)
      .map(({ index, at }) => {
        const { number, verdict } = findings[index];
        const ink = verdict === 'confirmed' ? '#fff' : INK.text;
        const text = `${number}${{ confirmed: '', open: '?', rejected: '×' }[verdict]}`;
        return { at, badge: { text, colour: VERDICT_COLOURS[verdict], ink } };
      });
    return { ...map, outlines: [], markers };
  });
  const unmapped = findings.length - figures.flatMap(({ markers }) => markers ?? []).length;
  const columns = Math.min(MAP_COLUMNS, figures.length);
  const height = columns > 1 ? MAP_HEIGHTS.several : MAP_HEIGHTS.alone;
  const blocks: Block[] = figures.length ? [{ kind: 'figures', columns, height, figures }] : [];
  if (unmapped) blocks.push({ kind: 'note', text: `Not on the map: ${counted(unmapped, 'object')}.` });
  return blocks;
}

function table(findings: ListedFinding[]): Block {
  return {
    kind: 'table',
    columns: [
      { label: 'No.', share: 0.06 },
      { label: 'Object', share: 0.2 },
      { label: 'MGRS and error', share: 0.29 },
      { label: 'Seen', share: 0.17 },
      { label: 'Note', share: 0.28 },
    ],
    rows: findings.map((finding) => [
      String(finding.number),
      {
        title: kindOf(finding),
        detail: finding.verdict === 'confirmed' ? undefined : VERDICT_WORDS[finding.verdict],
      },
      placeInWords(finding),
      finding.seenAt ? formatTime(finding.seenAt) : 'unknown',
      shortened(finding.note.replace(/\s+/g, ' '), NOTE_IN_TABLE),
    ]),
  };
}

function findingBlocks(finding: ListedFinding, chips: (ViewChips | null)[]): Block[] {
  const rows = finding.views.flatMap(({ outline, label }, view): Block[] => {
    if (!chips[view]) return [{ kind: 'note', text: 'Its picture could not be read.', keepWithNext: true }];
    const { window, pictures, best, gsd } = chips[view];
    const figures = pictures.map(
      ({ picture, label: band }, at): Figure => ({
        caption: `${label && at === 0 ? `${label}: ` : ''}${band}${band === best ? ' (best)' : ''}`,
        window,
        pictures: [{ picture, window }],
        // On one picture only, so that the others show the object as it is.
        outlines: at === 0 ? [{ outline, colour: VERDICT_COLOURS.open }] : [],
        gsd: at === 0 ? gsd : undefined,
      }),
    );
    const columns = Math.min(CHIP_COLUMNS.most, Math.max(CHIP_COLUMNS.fewest, figures.length));
    return [{ kind: 'figures', columns, height: columnWidth(columns), figures, keepWithNext: true }];
  });
  return [
    { kind: 'heading', text: titleOf(finding), keepWithNext: true },
    ...rows,
    { kind: 'text', text: factsOf(finding).join('\n') },
  ];
}

/** A map and a table that stand alone, and then each object with its pictures. */
export function findingsReport(contents: FindingsContents): ReportDocument {
  const { title, author, banner, date, findings, summary, isSynthetic, chips } = contents;
  const front: Block[] = [
    { kind: 'title', text: title },
    { kind: 'note', text: [date, author, isSynthetic && 'SYNTHETIC DATA'].filter(Boolean).join('  ·  ') },
    { kind: 'lead', text: headline(findings) },
    { kind: 'text', text: summary.join(' ') },
    ...mapBlocks(contents),
    ...(findings.length ? [table(findings)] : []),
    {
      kind: 'note',
      text: `Positions are in WGS 84, and the error is the radius that holds the truth nine times in ten. On an orthophoto it leaves out the error of that picture’s own making. Times are on the camera’s clock. A search can miss a well hidden object, so ground without a mark is not known to be empty.${findings.length > MOST_PICTURED ? ` Only the first ${MOST_PICTURED} objects have pictures.` : ''} Made with Bandsight ${version}.`,
    },
  ];
  const details = findings
    .slice(0, MOST_PICTURED)
    .flatMap((finding, at) => findingBlocks(finding, chips[at]));
  return { title, author, banner, pages: [[...front, ...details]] };
}
