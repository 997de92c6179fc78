import type { Picture } from '#main/formats/picture/write-picture';
import { seededRandom } from '#main/shared/random';
import { Canvas } from './canvas';
import { SAMPLE_BANDS, THERMAL } from './materials';
import { hideTargets, TARGET_KINDS } from './targets';
import { type Landscape, paintTerrain } from './terrain';

/** Metres per pixel. */
export const SAMPLE_GSD = 0.1;
const SIDE = 512;

export interface CapturePlan {
  /** Below the data set's folder, in the MUDCAD-X layout. */
  path: string;
  seed: number;
  landscape: Landscape;
}

const FLIGHTS = [
  { path: 'spring/2026-05-12/synthetic/A/1', dryness: 0 },
  { path: 'summer/2026-08-04/synthetic/A/2', dryness: 0.2 },
  { path: 'summer/2026-08-05/synthetic/B/3', dryness: 0.3 },
  { path: 'autumn/2026-10-27/synthetic/B/4', dryness: 0.1 },
];
const REGIONS = [
  { name: 'copse', dryness: 0.15, gravel: 0, woods: 0.55, road: true },
  { name: 'heath', dryness: 0.6, gravel: 0.1, woods: 0.35, road: false },
  { name: 'quarry', dryness: 0.2, gravel: 0.7, woods: 0.4, road: false },
];
const CAPTURES_PER_REGION = 2;

export function sampleCaptures(): CapturePlan[] {
  const plans = FLIGHTS.flatMap((flight) =>
    REGIONS.flatMap(({ name, ...region }) =>
      Array.from({ length: CAPTURES_PER_REGION }, (_, capture) => ({
        path: `${flight.path}/${name}/${capture}`,
        landscape: {
          ...region,
          dryness: region.dryness + flight.dryness,
          autumn: flight.path.startsWith('autumn'),
        },
      })),
    ),
  );
  return plans.map((plan, seed) => ({ ...plan, seed }));
}

/** The reflectance that fills each reflective band, and the °C at each end of the thermal one. */
const FULL_SCALE = [0.3, 0.32, 0.34, 0.42, 0.7];
const THERMAL_SPAN = [10, 40];
const SENSOR_NOISE = 3;

/** A picture for each band, `vis` and `label`. */
export function renderCapture({ seed, landscape }: CapturePlan): Record<string, Picture> {
  const canvas = new Canvas(SIDE, SIDE, seededRandom(seed));
  const covers = paintTerrain(canvas, landscape);
  const label = hideTargets(
    canvas,
    covers,
    TARGET_KINDS.filter((_, index) => (index + seed) % 4 !== 1),
  );
  const size = { width: SIDE, height: SIDE };
  const vis = new Uint8ClampedArray(3 * SIDE * SIDE);
  const bands = SAMPLE_BANDS.map(({ name }, band): [string, Picture] => {
    const [low, high] = band === THERMAL ? THERMAL_SPAN : [0, FULL_SCALE[band]];
    const pixels = new Uint8ClampedArray(SIDE * SIDE);
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      const value = canvas.sensed(band, pixel);
      pixels[pixel] = (255 * (value - low)) / (high - low) + SENSOR_NOISE * (canvas.random() - 0.5);
      // An ordinary camera has a gamma of about 2.
      if (band < 3) vis[3 * pixel + 2 - band] = 255 * Math.sqrt(value / 0.42);
    }
    return [name, { ...size, pixels }];
  });
  return { ...Object.fromEntries(bands), vis: { ...size, pixels: vis }, label: { ...size, pixels: label } };
}
