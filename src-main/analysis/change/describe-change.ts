import { gather, growMask, type Mask, pixelIndices, ringAround } from '#main/raster/mask';
import { Moments } from '#main/raster/moments';
import { type ChangeKind, type Dates, mapDates } from '#main/shared/change/change';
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
/** One date's oddness must be this many times the other's for the object to be that date's alone. */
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

/** A thing was there on the date on which the place is unlike its ground. */
function kindOf({ before, after }: Dates<{ inside: number; ground: number }>): ChangeKind {
  const hasBoth = [before, after].every(({ inside, ground }) => inside > PLAINLY * ground);
  const factor = hasBoth ? PLAINLY : DECISIVE;
  if (after.inside > factor * before.inside) return 'appeared';
  return before.inside > factor * after.inside ? 'gone' : 'changed';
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
  const odd = mapDates(planes, (own) => {
    const white = whitened(own, light);
    return { inside: oddness(white, inside, ring), ground: oddness(white, ring, ring) };
  });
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
