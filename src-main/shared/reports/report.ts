import type { Observer } from '../grading/grade';

/** What the user puts on a report. */
export interface ReportDetails {
  title: string;
  author: string;
  /** The handling marking on every page. */
  banner: string;
}

/** Its details, and what it covers. */
export interface ReportSettings extends ReportDetails {
  /** Those that matter to its reader. The worst of them decides. */
  observers: Observer[];
  /** Adds an annex of charts. */
  charts: boolean;
}

export const DEFAULT_DETAILS: ReportDetails = { title: 'Camouflage report', author: '', banner: '' };
/** Characters that fit in each place. */
export const DETAIL_LIMITS: Record<keyof ReportDetails, number> = { title: 120, author: 120, banner: 100 };

export const REPORT_FORMATS = ['pdf', 'html'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface SavedReport extends ReportDetails {
  /** Names its files. */
  id: string;
  savedAt: string;
}
