import type { FindingsWithScenes } from '#main/features/findings/encode-findings';
import { findingOf, type ReportedObject } from '#main/features/findings/list-findings';
import { type ComparedGround, DATES, type Dates, describeCompared } from '#main/shared/change/change';
import { boundsOf } from '#main/shared/outline';
import type { Outline } from '#main/shared/target';
import { registeredIn } from './compare-dates';
import type { DatePictures } from './date-pictures';

/** A change with its place on the grid of the first date. */
export interface ReportedChange extends Omit<ReportedObject, 'views'> {
  x: number;
  y: number;
  outline: Outline;
  /** The band that shows it best. */
  band: string | null;
}

const LABELS = { before: 'Before', after: 'After' };

export function bestBand(contrasts: Record<string, number>): string {
  return Object.keys(contrasts).reduce((best, name) => (contrasts[name] > contrasts[best] ? name : best));
}

/** Changes as findings, each pictured on both dates. `folder` holds the registration. */
export function changeFindings(
  changes: ReportedChange[],
  { dates, folder, compared }: { dates: Dates<DatePictures>; folder: string; compared: ComparedGround },
  details: Pick<FindingsWithScenes, 'author' | 'banner' | 'isSynthetic' | 'summary'>,
): FindingsWithScenes {
  const { before, after } = dates;
  const flight = `${before.name} to ${after.name}`;
  const findings = changes.map(({ x, y, outline, band, ...change }) => {
    const { width, height } = boundsOf(outline);
    const sizeM = before.info.gsd && before.info.gsd * Math.max(width, height);
    const place = { x: Math.floor(x), y: Math.floor(y), outline, band, sizeM, capturedAt: change.capturedAt };
    const views = DATES.map((date, sceneId) => ({
      ...place,
      sceneId,
      scene: before.name,
      label: LABELS[date],
    }));
    return findingOf({ ...change, views }, { author: details.author, flight }, [0, 1]);
  });
  const registered = {
    name: after.name,
    source: registeredIn(folder, after.source),
    info: { ...before.info, bands: after.info.bands },
  };
  const ground = `Compared: ${describeCompared(compared)}. Nothing is said of ground that only one date saw.`;
  return {
    ...details,
    title: `Changes: ${flight}`,
    summary: [...details.summary, ground],
    findings,
    scenes: [before, registered],
    mappedCount: 1,
  };
}
