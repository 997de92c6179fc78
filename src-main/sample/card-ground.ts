import { Cache } from '#main/formats/cache';
import { seededRandom } from '#main/shared/random';
import type { Plane } from '#main/shared/raster';
import { areaOf, type Window } from '#main/shared/window';
import { Canvas } from './canvas';
import type { CardPlan } from './card-plan';
import { GROUND, type Material, THERMAL } from './materials';
import { hideTargets, TARGET_KINDS } from './targets';
import { paintTerrain } from './terrain';

const SIDE = 896;
const LANDSCAPE = { dryness: 0.35, gravel: 0.25, woods: 0.5, road: true, autumn: false };
const WATER: Material = [0.04, 0.05, 0.03, 0.02, 0.01, 15];
/** From one row of crops to the next, px. */
const ROW_SPACING = 9;

const painted = new Cache<Plane[]>('synthetic ground');

function paint(seed: number): Plane[] {
  const canvas = new Canvas(SIDE, SIDE, seededRandom(SIDE, seed));
  hideTargets(canvas, paintTerrain(canvas, LANDSCAPE), TARGET_KINDS.slice(0, 4));
  return canvas.planes
    .slice(0, THERMAL)
    .map((plane, band) => plane.map((_, pixel) => canvas.sensed(band, pixel)));
}

/** The painted square is mirrored again and again, and no picture matches its mirror image. */
function folded(at: number): number {
  const place = (((at + SIDE / 2) % (2 * SIDE)) + 2 * SIDE) % (2 * SIDE);
  return place < SIDE ? place : 2 * SIDE - 1 - place;
}

/** The reflectance of endless synthetic ground in one of `SAMPLE_BANDS`. Pixel (0, 0) is under the middle of the survey. */
export function groundOfCard({ seed, east }: CardPlan, band: number, window: Window): Plane {
  const planes = painted.get(`${seed}`) ?? paint(seed);
  painted.set(`${seed}`, planes, 4 * THERMAL * SIDE ** 2);
  const columns = Int32Array.from({ length: window.width }, (_, x) => folded(window.x + x));
  const out = new Float32Array(areaOf(window));
  for (let y = 0, at = 0; y < window.height; y++) {
    const row = planes[band].subarray(SIDE * folded(window.y + y));
    for (let x = window.x; x < window.x + window.width; x++, at++) {
      out[at] = row[columns[x - window.x]];
      if (x < 0 || east === 'heath') continue;
      const crop = x % ROW_SPACING < ROW_SPACING / 2 ? GROUND.grass : GROUND.gravel;
      // A field's rows are nearly alike, with a faint trace of the soil beneath.
      out[at] = east === 'water' ? WATER[band] : 0.85 * crop[band] + 0.15 * out[at];
    }
  }
  return out;
}
