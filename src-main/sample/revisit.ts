import type { ChangeKind, DateName } from '#main/shared/change/change';
import { seededRandom } from '#main/shared/random';
import type { RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { Canvas } from './canvas';
import { SAMPLE_GSD } from './flights';
import { THERMAL } from './materials';
import { orthophotoOf } from './orthophoto';
import { hidingPlace, paintTarget, TARGET_KINDS } from './targets';
import { paintTerrain } from './terrain';

const GROUND = { width: 1024, height: 768 };
const LANDSCAPE = { dryness: 0.3, gravel: 0.3, woods: 0.35, road: true, autumn: false };
/** Metres east of the sample's origin, clear of its other scenes. */
const EAST = 300;

interface Day {
  /** The file, below the sample's folder. */
  path: string;
  shadows: [number, number];
  /** Of each reflective band, and the degrees by which the ground is warmer. */
  gains: number[];
  warmth: number;
  /** How much a cloud takes of the light at its darkest. */
  cloud: number;
  /** The columns at the left that were not flown, and how far its GPS was out to the east and north, m. */
  unseen: number;
  drift: Point;
}

// biome-ignore format: a table
export const REVISIT: Record<DateName, Day> = {
  before: { path: 'revisit/2026-09-14/site.tif', shadows: [-0.6, -0.35], gains: [1, 1, 1, 1, 1], warmth: 0, cloud: 0, unseen: 0, drift: [0, 0] },
  after: { path: 'revisit/2026-09-21/site.tif', shadows: [0.7, -0.3], gains: [0.74, 0.8, 0.86, 0.88, 0.9], warmth: 4, cloud: 0.3, unseen: 96, drift: [2.35, -1.6] },
};

/** What stands at each of some places on each date. The grey net moves. */
const PLACES: Partial<Record<DateName, string>>[] = [
  { before: 'green net', after: 'green net' },
  { after: 'green net' },
  { before: 'green tarp' },
  { before: 'grey net' },
  { after: 'grey net' },
  { before: 'green tarp', after: 'grey tarp' },
];

/** Where something has changed, in the pixels of the first date. */
export interface TrueChange {
  kind: ChangeKind;
  place: Point;
}

/** One of two synthetic orthophotos of one site, a week apart, in the morning and under a cloud in the afternoon. */
export function sampleRevisit(date: DateName, seed: number): RasterSource & { changes: TrueChange[] } {
  const { shadows, gains, warmth, cloud, unseen, drift } = REVISIT[date];
  const canvas = new Canvas(GROUND.width, GROUND.height, seededRandom(seed));
  const covers = paintTerrain(canvas, { ...LANDSCAPE, shadows });
  for (let y = 0; y < GROUND.height; y++)
    covers.fill(255, y * GROUND.width, y * GROUND.width + REVISIT.after.unseen);
  const kindOf = (name?: string) => TARGET_KINDS.find((kind) => kind.name === name);
  const taken: Point[] = [];
  const sites = PLACES.flatMap((names) => {
    const kind = kindOf(names.before ?? names.after);
    const place = kind && hidingPlace(canvas, covers, kind, taken);
    if (place) taken.push(place);
    return place ? { names, place } : [];
  });
  for (const { names, place } of sites) {
    const kind = kindOf(names[date]);
    if (kind) paintTarget(canvas, kind, ...place, new Uint8Array(3 * covers.length));
  }

  // The day's own noise differs, as its light does.
  const lit = new Canvas(GROUND.width - unseen, GROUND.height, seededRandom(seed, unseen + 1));
  for (let pixel = 0; pixel < lit.light.length; pixel++) {
    const x = (pixel % lit.width) + unseen;
    const y = Math.floor(pixel / lit.width);
    const sun = 1 - cloud * Math.exp(-((x - 700) ** 2 + (y - 250) ** 2) / 250 ** 2);
    const own = y * GROUND.width + x;
    lit.light[pixel] = canvas.light[own];
    for (const [band, plane] of canvas.planes.entries())
      lit.planes[band][pixel] = band === THERMAL ? plane[own] + warmth * sun : plane[own] * gains[band] * sun;
  }
  const { info, read } = orthophotoOf(lit, { east: EAST + unseen * SAMPLE_GSD + drift[0], north: drift[1] });
  const changes = sites.flatMap(({ names: { before, after }, place }): TrueChange | [] =>
    before === after ? [] : { kind: before && after ? 'changed' : after ? 'appeared' : 'gone', place },
  );
  return { info, read, changes };
}
