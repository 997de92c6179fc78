import { bandLabel } from '#main/shared/band-names';
import type { Chips } from '#main/shared/chips';
import type { Verdict } from '#main/shared/detection/detection';
import { type Finding, placeInWords, VERDICT_WORDS } from '#main/shared/findings/findings';
import { formatTime } from '#main/shared/flights/flight';
import type { ReportDetails } from '#main/shared/reports/report';
import type { Outline } from '#main/shared/target';
import { counted, significant } from '#main/shared/wording';

/** A view of a finding that is shown in pictures. */
export interface ShownView {
  /** Its scene's place among the scenes that come with the findings. */
  scene: number;
  outline: Outline;
  /** "Before" or "After", where there are several. */
  label?: string;
}

/** A finding with what only its own station knows of it. */
export interface ListedFinding extends Finding {
  /** The first gives the outline that is exported. Empty where none of our scenes shows it. */
  views: ShownView[];
  /** Zero where only another station saw it. Its view is then the circle of its error. */
  viewCount: number;
  /** Its position is surer than its first view's scene could give, so that view's outline is not exported. */
  isPlacedElsewhere?: boolean;
  score: number | null;
  likelihood: number | null;
  falseAlarmsPerHectare: number | null;
  pixels: number | null;
  hasMoved: boolean;
  /** What happened between two flights, where it is a change. */
  change: string | null;
  /** Whole sentences, such as what another station says of it. */
  remarks: string[];
}

export interface ViewChips extends Chips {
  /** The label of the picture that holds the best band. */
  best: string | null;
  gsd: number | null;
}

/** The findings of one list, and what a reader must know of how far they go. */
export interface FindingsList extends ReportDetails {
  findings: ListedFinding[];
  /** Whole sentences on the flight, the ground that was searched, and what is still to be reviewed. */
  summary: string[];
  isSynthetic: boolean;
}

/** Findings beyond this many are listed without pictures. */
export const MOST_PICTURED = 500;

/** Safe for colour-blind readers, and never the only sign of a verdict. */
export const VERDICT_COLOURS: Record<Verdict, string> = {
  confirmed: '#d55e00',
  open: '#f0e442',
  rejected: '#999999',
};

/** What it is: "vehicle, appeared". */
export function kindOf({ className, change, hasMoved }: ListedFinding): string {
  return [className ?? (change ? null : 'object'), change, hasMoved && 'moved'].filter(Boolean).join(', ');
}

/** "3 · vehicle", with any verdict but confirmed. */
export function titleOf(finding: ListedFinding): string {
  const verdict = finding.verdict === 'confirmed' ? '' : ` (${VERDICT_WORDS[finding.verdict].toLowerCase()})`;
  return `${finding.number} · ${kindOf(finding)}${verdict}`;
}

/** The lines that stand beside its pictures. */
export function factsOf(finding: ListedFinding): string[] {
  const { position, seenAt, sizeM, band, viewCount, hasMoved, author, note, remarks } = finding;
  const place = [
    placeInWords(finding),
    position && `${position.latitude.toFixed(6)}, ${position.longitude.toFixed(6)}`,
    seenAt ? formatTime(seenAt) : 'time unknown',
  ];
  const measures = [
    hasMoved && 'It moved, came or left during the flight, and was last seen here.',
    // The detector may outline only a bonnet.
    sizeM !== null && `The outlined part is ${significant(sizeM, 2)} m across.`,
    band && `Best band: ${bandLabel(band)}.`,
    // A change is shown on each date's map, whatever number of pictures that was made of.
    viewCount > 0 && !finding.change && `Seen in ${counted(viewCount, 'picture')}.`,
    author && finding.verdict !== 'open' && `${VERDICT_WORDS[finding.verdict]} by ${author}.`,
    ...remarks,
  ];
  return [
    place.filter(Boolean).join('  ·  '),
    measures.filter(Boolean).join(' '),
    note && `Note: ${note}`,
  ].filter(Boolean);
}
