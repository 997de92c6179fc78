import type { Progress } from '#main/raster/blocks';
import { boundsOf, mapOutline } from '#main/shared/outline';
import { quantile } from '#main/shared/quantile';
import { DEFAULT_SEED, seededRandom } from '#main/shared/random';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import type { PerBand, TviKind } from '#main/shared/visibility/visibility';
import { areaOf, growWindow, intersect, wholeWindow } from '#main/shared/window';
import { measureVisibility } from './measure-visibility';
import type { BandRanges } from './ranked-bands';

const PLACES = 30;
const TRIES = 10 * PLACES;
/** A shape is moved within the ground that its own TVI is measured against, px. */
const REACH = 256;
const SHARE_BELOW = 0.9;

/** The TVI that nine in ten unmarked places stay below, in the shapes of some of a scene's targets. */
export async function plainTvi(
  source: RasterSource,
  targets: TargetShape[],
  moved: TargetShape[],
  ranges: BandRanges,
  progress?: Progress,
): Promise<Record<TviKind, PerBand>> {
  const random = seededRandom(DEFAULT_SEED);
  const marked = targets.map(({ outline }) => boundsOf(outline));
  const places: TargetShape[] = [];
  for (let tried = 0; moved.length > 0 && tried < TRIES && places.length < PLACES; tried++) {
    const { className, outline } = moved[tried % moved.length];
    const own = boundsOf(outline);
    const ground = intersect(growWindow(own, REACH), wholeWindow(source.info));
    const x = ground.x + Math.floor(random() * (ground.width - own.width));
    const y = ground.y + Math.floor(random() * (ground.height - own.height));
    if (marked.some((bounds) => areaOf(intersect(bounds, { ...own, x, y })) > 0)) continue;
    places.push({ className, outline: mapOutline(outline, ([u, v]) => [u + x - own.x, v + y - own.y]) });
  }
  const measured = (await measureVisibility(source, places, ranges, progress)).targets;
  function levelOf(kind: TviKind): PerBand {
    const levels = Object.keys(ranges).map((band) => {
      const values = measured.flatMap((place) => place[kind][band] ?? []);
      return [band, values.length ? quantile(values, SHARE_BELOW) : null];
    });
    return Object.fromEntries(levels);
  }
  return { tvi: levelOf('tvi'), localTvi: levelOf('localTvi') };
}
