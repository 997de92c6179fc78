import { shortListScore } from '#main/analysis/change/blobs';
import type { ChangeLook } from '#main/analysis/change/describe-change';
import { placingDate } from '#main/analysis/change/first-guess';
import type { Light } from '#main/analysis/change/light';
import { mappingOf, type Registration } from '#main/analysis/change/registration';
import type { WorkingScale } from '#main/analysis/change/scores-source';
import { positionOf, spotsIn } from '#main/analysis/detection/ground-views';
import { traceOutline } from '#main/raster/trace-outline';
import type { Work } from '#main/runtime/work';
import { type ComparedGround, type Dates, SHORT_LIST } from '#main/shared/change/change';
import type { ObjectFigures, ObjectPosition } from '#main/shared/detection/objects';
import { boundsOf, mapOutline } from '#main/shared/outline';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { Outline } from '#main/shared/target';
import { blocksOf, sizeAtLevel, wholeWindow } from '#main/shared/window';
import describe from './tasks/describe';
import find from './tasks/find';

/** Something that has changed, in the pixels of the first date. */
export interface FoundChange extends ChangeLook {
  score: number;
  isShortListed: boolean;
  /** Its middle. */
  x: number;
  y: number;
  outline: Outline;
  position: ObjectPosition;
  /** The same ground in the pixels of the second date. */
  later: Outline;
}

export interface Scored {
  dates: Dates<SourceDescription>;
  infos: Dates<RasterInfo>;
  registration: Registration;
  scores: SourceDescription;
  scale: WorkingScale;
  light: Light;
}

export const MOST_CHANGES = 1000;

/** A change as any list of objects has it. */
export function figuresOf({
  kind,
  score,
  isShortListed,
  x,
  y,
  outline,
  position,
}: FoundChange): Required<ObjectFigures> & ObjectPosition {
  const change = { kind, place: { x, y, outline, position } };
  return { ...position, score, falseAlarmsPerHectare: null, isShortListed, looks: 2, moved: false, change };
}

const PART = { width: 1536, height: 1536 };

/** The changes that score over `wanted`, or are on the short list, strongest first, and how much ground was compared. */
export async function listChanges(
  { dates, infos, registration, scores, scale: { level, sizePx }, light }: Scored,
  wanted: number | 'shortList',
  work: Work,
): Promise<{ changes: FoundChange[]; compared: ComparedGround }> {
  const grid = infos.before;
  const floor = wanted === 'shortList' ? SHORT_LIST.least : wanted;
  const toLater = mappingOf(registration);
  const placing = placingDate(infos);
  const spotOf = spotsIn(infos[placing]);
  const windows = blocksOf(wholeWindow(sizeAtLevel(grid, level)), PART);
  const parts = await work
    .stage(0, 0.4)
    .map(windows, (window, part) => part.run(find, { scores, window, sizePx, floor }));
  const found = parts.flatMap(({ blobs }) => blobs).sort((a, b) => b.score - a.score);
  const shortListFrom = shortListScore(found.map(({ score }) => score));
  const all = found.filter(({ score }) => score > (wanted === 'shortList' ? shortListFrom : wanted));
  if (all[MOST_CHANGES]?.score > shortListFrom)
    work.warn([`Only the strongest ${MOST_CHANGES} changes are listed.`]);
  const kept = new Set(all.slice(0, MOST_CHANGES));
  const pixel = 2 ** level;
  const batches = parts
    .map(({ blobs }) => blobs.filter((blob) => kept.has(blob)))
    .filter(({ length }) => length);
  const changes = await work.stage(0.4, 1).map(batches, async (blobs, part) => {
    const looks = await part.run(describe, { dates, masks: blobs.map(({ mask }) => mask), level, light });
    return blobs.map(({ score, centre, mask }, at): FoundChange => {
      const x = centre[0] * pixel;
      const y = centre[1] * pixel;
      // A hole is only where the thing happened to look like the ground.
      const whole = traceOutline(mask).map(([outer]) => [outer]);
      const outline = mapOutline(whole, (corner) => [corner[0] * pixel, corner[1] * pixel]);
      const later = mapOutline(outline, toLater);
      const spot = spotOf?.(placing === 'before' ? { x, y, width: 0, height: 0 } : boundsOf(later));
      return {
        ...looks[at],
        score,
        isShortListed: score > shortListFrom,
        x,
        y,
        position: positionOf(spot ? [spot] : []),
        outline,
        later,
      };
    });
  });
  const both = parts.reduce((sum, { compared }) => sum + compared, 0);
  const onlyBefore = parts.reduce((sum, part) => sum + part.onlyBefore, 0);
  return {
    changes: changes.flat().sort((a, b) => b.score - a.score),
    compared: {
      share: both / (both + onlyBefore),
      hectares: grid.gsd && (both * (grid.gsd * pixel) ** 2) / 1e4,
    },
  };
}
