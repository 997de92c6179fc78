import { gather, growMask, type Mask, pixelIndices, ringAround } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { type ChangeKind, type Dates, mapDates } from '#main/shared/change/change';
import { quantile } from '#main/shared/quantile';
import type { Plane, RasterSource } from '#main/shared/raster';
import { type Light, matched, subtract, whitened } from './light';
import { readBoth, splitDates } from './model';

export interface ChangeLook {
  kind: ChangeKind;
  /** The channel that shows it best. */
  band: string;
  /** By channel: how far its difference lies from that of the ground around it, in that ground's deviations. */
  contrasts: Record<string, number>;
}

/** The pixels of an object, and of its ring, that are compared with each other. */
const MOST_PIXELS = 160;
/** A pixel belongs to the ground as far as it is like this share of the ring. */
const ALIKE = 0.1;
/** One date's oddness and rim must be this many times the other's, in their geometric mean, for the object to be that date's alone. */
const DECISIVE = 1.3;
/** Both dates have a thing there if each is this many times as odd as its ground, and within this factor of the other. */
const PLAINLY = 3;
/** An object may reach this far past its mask, px. */
const SLACK = 2;
/** In matched values, so that ground without noise gives no endless contrast. */
const LEAST_DEVIATION = 0.03;

/** How unlike the ground around them some pixels are. That ground may be of several kinds, as at a kerb. */
function oddness(planes: Plane[], inside: Int32Array, ring: Int32Array): number {
  const distances = new Float32Array(ring.length);
  let sum = 0;
  for (const own of inside) {
    distances.fill(0);
    for (const plane of planes)
      for (let at = 0; at < ring.length; at++) distances[at] += (plane[own] - plane[ring[at]]) ** 2;
    sum += Math.sqrt(distances.sort()[Math.floor(ALIKE * ring.length)]);
  }
  return sum / inside.length;
}

/** The rim of a change is crossed in steps of this many px, each from over the first share of its usual distance to under the second. */
const RIM = { step: 3, within: 0.7, beyond: 0.35 };

/** How far each date's values jump across the rim of what has changed. Ground runs on there, and a thing ends. */
function rimJumps(white: Dates<Plane[]>, inside: Int32Array, width: number): Dates<number> {
  const distanceAt = (at: number): number =>
    Math.hypot(...white.before.map((plane, channel) => plane[at] - white.after[channel][at]));
  const usual = quantile(Float32Array.from(inside, distanceAt), 0.75);
  const steps = [1, -1, width, -width].map((stride) => RIM.step * stride);
  const crossings = [...inside]
    .filter((at) => distanceAt(at) > RIM.within * usual)
    .flatMap((at) => steps.map((step) => [at, at + step]))
    .filter(([, to]) => distanceAt(to) < RIM.beyond * usual);
  return mapDates(white, (planes) =>
    crossings.reduce(
      (sum, [from, to]) => sum + Math.hypot(...planes.map((plane) => plane[from] - plane[to])),
      0,
    ),
  );
}

/**
 * A thing was there on the date on which the place is unlike its ground, and has a rim. The first alone takes a dull
 * thing on a bush or a kerb for the ground.
 */
function kindOf({ before, after }: Dates<{ inside: number; ground: number; jump: number }>): ChangeKind {
  const hasBoth = [before, after].every(({ inside, ground }) => inside > PLAINLY * ground);
  const factor = hasBoth ? PLAINLY : DECISIVE;
  const odder = after.inside / before.inside;
  const ratio = Math.sqrt(odder * (after.jump / before.jump || odder));
  if (ratio > factor) return 'appeared';
  return ratio < 1 / factor ? 'gone' : 'changed';
}

/** What has happened at a mask of some level. */
export async function describeChange(
  dates: Dates<RasterSource>,
  mask: Mask,
  level: number,
  light: Light,
): Promise<ChangeLook> {
  const around = ringAround(growMask(mask, SLACK));
  const stored = await readBoth(dates, around.window, level);
  const [inside, ring] = [mask, around].map((pixels) => {
    const shown = pixelIndices(pixels, around.window).filter((at) =>
      stored.every((plane) => !Number.isNaN(plane[at])),
    );
    const step = Math.ceil(shown.length / MOST_PIXELS);
    return shown.filter((_, at) => at % step === 0);
  });
  const planes = mapDates(splitDates(stored), (own, date) => matched(own, light.scales[date]));
  const white = mapDates(planes, (own) => whitened(own, light));
  const jumps = rimJumps(white, inside, around.window.width);
  const odd = mapDates(white, (own, date) => ({
    inside: oddness(own, inside, ring),
    ground: oddness(own, ring, ring),
    jump: jumps[date],
  }));
  const contrasts = dates.before.info.bands.map(({ name }, channel): [string, number] => {
    const differences = subtract(planes.after[channel], planes.before[channel]);
    const [own, ground] = [inside, ring].map((pixels) => new Moments().add(gather(differences, pixels)));
    const apart = Math.hypot(own.mean - ground.mean, own.deviation);
    return [name, apart / Math.max(LEAST_DEVIATION, ground.deviation) || 0];
  });
  return {
    kind: kindOf(odd),
    band: contrasts.reduce((best, one) => (one[1] > best[1] ? one : best))[0],
    contrasts: Object.fromEntries(contrasts),
  };
}
