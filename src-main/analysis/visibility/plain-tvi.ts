import type { Progress } from '#main/raster/blocks';
import { isMeasured } from '#main/shared/band';
import { boundsOf, mapOutline } from '#main/shared/outline';
import { quantile } from '#main/shared/quantile';
import { DEFAULT_SEED, seededRandom } from '#main/shared/random';
import type { RasterSource } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import type { PerBand, TargetVisibility, TviKind } from '#main/shared/visibility/visibility';
import { areaOf, growWindow, intersect, wholeWindow } from '#main/shared/window';
import { measureVisibility } from './measure-visibility';
import type { BandRanges } from './ranked-bands';

const PLACES = 60;
const TRIES = 10 * PLACES;
/** A shape is moved within the ground that its own TVI is measured against, px. */
const REACH = 256;
const SHARE_BELOW = 0.9;

type Ring = TargetVisibility['spectra']['ring'];

/** A target whose shape is moved, with the ground around it. */
export interface MovedTarget extends TargetShape {
  ring: Ring;
}

/** The mean over the bands. It is infinite where the rings share none. */
function squaredDistance(a: Ring, b: Ring, bands: string[]): number {
  const squares = bands.flatMap((band) => (a[band] && b[band] ? (a[band].mean - b[band].mean) ** 2 : []));
  return squares.length ? squares.reduce((sum, square) => sum + square) / squares.length : Infinity;
}

/** The TVI that nine in ten unmarked places stay below, in the shapes of some of a scene's targets and on ground like theirs. */
export async function plainTvi(
  source: RasterSource,
  targets: TargetShape[],
  moved: MovedTarget[],
  ranges: BandRanges,
  progress?: Progress,
): Promise<Record<TviKind, PerBand>> {
  const random = seededRandom(DEFAULT_SEED);
  const marked = targets.map(({ outline }) => boundsOf(outline));
  const places: MovedTarget[] = [];
  for (let tried = 0; moved.length > 0 && tried < TRIES && places.length < PLACES; tried++) {
    const { className, outline, ring } = moved[tried % moved.length];
    const own = boundsOf(outline);
    const ground = intersect(growWindow(own, REACH), wholeWindow(source.info));
    const x = ground.x + Math.floor(random() * (ground.width - own.width));
    const y = ground.y + Math.floor(random() * (ground.height - own.height));
    if (marked.some((bounds) => areaOf(intersect(bounds, { ...own, x, y })) > 0)) continue;
    places.push({
      className,
      ring,
      outline: mapOutline(outline, ([u, v]) => [u + x - own.x, v + y - own.y]),
    });
  }
  const measured = (await measureVisibility(source, places, ranges, progress)).targets;
  // A road has a high scene TVI of its own, which says nothing of a target on grass. So the less alike half is left out.
  const bands = source.info.bands.filter(isMeasured).map(({ name }) => name);
  const distances = measured.map(({ spectra }, at) => squaredDistance(spectra.ring, places[at].ring, bands));
  const farthest = distances.toSorted((a, b) => a - b)[Math.ceil(distances.length / 2) - 1];
  const alike = measured.filter((_, at) => distances[at] <= farthest);
  function levelOf(kind: TviKind): PerBand {
    const levels = Object.keys(ranges).map((band) => {
      const values = alike.flatMap((place) => place[kind][band] ?? []);
      return [band, values.length ? quantile(values, SHARE_BELOW) : null];
    });
    return Object.fromEntries(levels);
  }
  return { tvi: levelOf('tvi'), localTvi: levelOf('localTvi') };
}
