import { placingDate } from '#main/analysis/change/first-guess';
import type { FindingsWithScenes } from '#main/features/findings/encode-findings';
import { findingOf, type ReportedObject } from '#main/features/findings/list-findings';
import type { OpenedScene } from '#main/features/flights/make-mosaic';
import { DATES, type Dates, describeCompared, SCORE_BANDS } from '#main/shared/change/change';
import type { ObjectChange } from '#main/shared/detection/objects';
import { boundsOf } from '#main/shared/outline';
import { type Comparison, registeredIn, scoresIn } from './compare-dates';
import type { DatePictures } from './date-pictures';

/** An object of a list of changes, with the band that shows it best. */
export type ReportedChange = Omit<ReportedObject, 'views'> & { change: ObjectChange; band: string | null };

export type ChangeFindings = Omit<FindingsWithScenes, 'author' | 'banner' | 'isSynthetic'>;

interface ComparedDates extends Pick<Comparison, 'compared' | 'level'> {
  dates: Dates<DatePictures>;
  /** Holds the registration and the scores. */
  folder: string;
}

const LABELS = { before: 'Before', after: 'After' };

/** Changes as findings, each pictured on both dates. */
export function changeFindings(
  changes: ReportedChange[],
  { dates, folder, compared, level }: ComparedDates,
  { author, summary }: Pick<FindingsWithScenes, 'author' | 'summary'>,
): ChangeFindings {
  const { before, after } = dates;
  const flight = `${before.name} to ${after.name}`;
  const isPlacedElsewhere = placingDate({ before: before.info, after: after.info }) === 'after';
  const findings = changes.map(({ band, ...object }) => {
    const { x, y, outline } = object.change.place;
    const { width, height } = boundsOf(outline);
    const sizeM = before.info.gsd && before.info.gsd * Math.max(width, height);
    const place = { x: Math.floor(x), y: Math.floor(y), outline, band, sizeM, capturedAt: object.capturedAt };
    const views = DATES.map((date, sceneId) => ({
      ...place,
      sceneId,
      scene: before.name,
      label: LABELS[date],
    }));
    return { ...findingOf({ ...object, views }, { author, flight }, [0, 1]), isPlacedElsewhere };
  });
  const scores = scoresIn(folder, [SCORE_BANDS.object], level, before.info);
  const mapped: OpenedScene = {
    ...before,
    source: { kind: 'compared', settings: { source: before.source, scores } },
  };
  const registered = {
    name: after.name,
    source: registeredIn(folder, after.source),
    info: { ...before.info, bands: after.info.bands },
  };
  const ground = `Compared: ${describeCompared(compared)}. Ground that only one date saw was not compared, and is blank on the map.`;
  return {
    title: `Changes: ${flight}`,
    summary: [...summary, ground],
    findings,
    scenes: [mapped, registered],
    mappedCount: 1,
  };
}
