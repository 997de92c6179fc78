import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createNoise2D } from 'simplex-noise';
import { shareBeaten } from '#main/analysis/detection/evaluation';
import { compareImagery } from '#main/features/change/compare-imagery';
import { changeSettings } from '#main/features/change/settings';
import { openRasterFile } from '#main/formats/raster-file';
import { pixelIndices, rasterise } from '#main/raster/mask';
import { inlineRunner } from '#main/runtime/task';
import { Work } from '#main/runtime/work';
import { bandsWhere, isMeasured } from '#main/shared/band';
import { seededRandom } from '#main/shared/random';
import { wholeWindow } from '#main/shared/window';
import { findImagery } from '#main/terminal/find-imagery';
import { bandsightJson } from './cli';
import { planeOf } from './rasters';
import { mucadScenes } from './scenes';
import { scratchFolder } from './scratch';
import { sharedData } from './shared';

export const work = new Work(inlineRunner);

/** As the command does it for imagery that needs no placing, on this thread. */
export async function compare(before, after, { out, floor = 'shortList', ...settings } = {}) {
  const dateOf = async (name, path) => ({ name, scenes: await findImagery(path, {}, work) });
  const dates = { before: await dateOf('one', before), after: await dateOf('two', after) };
  return compareImagery(dates, { settings: changeSettings.parse(settings), floor, out }, work);
}

/** An ENVI file of floats. `bands` maps each name to a plane or a function of (x, y), and `header` adds lines. */
export function writeScene({ width, height }, bands, header = []) {
  const path = join(scratchFolder(), 'scene.img');
  const planes = Object.values(bands).map((band) =>
    band instanceof Function ? planeOf(width, height, band) : band,
  );
  writeFileSync(path, Buffer.concat(planes.map((plane) => Buffer.from(plane.buffer))));
  const lines = [
    ...['ENVI', `samples = ${width}`, `lines = ${height}`, `bands = ${planes.length}`],
    ...['data type = 4', 'interleave = bsq', 'byte order = 0', `band names = {${Object.keys(bands)}}`],
  ];
  writeFileSync(path.replace(/img$/, 'hdr'), [...lines, ...header].join('\n'));
  return path;
}

const grain = createNoise2D(seededRandom(5));
export const SIZE = { width: 288, height: 256 };
const LEVELS = { green: 70, red: 45, nir: 160 };
const NET = { green: 60, red: 58, nir: 90 };
export const mapInfo = (east, gsd = 0.2) =>
  `map info = {UTM, 1, 1, ${600_000 + east}, 5400000, ${gsd}, ${gsd}, 32, North, WGS-84}`;
export const within = (x, y, [across, down], reach = 6) =>
  Math.abs(x - across) < reach && Math.abs(y - down) < reach;

/** Synthetic grass from `left` on, in pixels `pixel` times the usual. `light` is its gain at a place. */
export function field({
  left = 0,
  pixel = 1,
  net = null,
  netReach = 6,
  light = (_x, _y) => 1,
  names = Object.keys(LEVELS),
  header = [],
} = {}) {
  const random = seededRandom(left + 1);
  const bands = names.map((name, band) => [
    name,
    (column, row) => {
      const x = (column + 0.5) * pixel + left;
      const y = (row + 0.5) * pixel;
      const texture =
        1 +
        0.15 * grain(x / 30, y / 30) +
        0.12 * grain(x / 5, y / 5) +
        0.03 * grain(x / 9 + 99 * band, y / 9);
      return (
        light(x, y) *
          (net && within(x, y, net, netReach) ? (NET[name] ?? 30) : (LEVELS[name] ?? 80) * texture) +
        2 * random()
      );
    },
  ]);
  return writeScene(
    { width: SIZE.width / pixel, height: SIZE.height / pixel },
    Object.fromEntries(bands),
    header,
  );
}

export async function readFirstBand(path) {
  const source = await openRasterFile(path);
  return { ...source.info, plane: (await source.read(wholeWindow(source.info), 0, [0]))[0] };
}

/** A pixel that was not compared counts as the least changed. */
export function pixelAuc(scores, isChanged, isUnchanged) {
  const known = scores.map((score) => score || 0);
  const negatives = known.filter((_, at) => isUnchanged(at)).sort();
  const positives = known.filter((_, at) => isChanged(at));
  return positives.reduce((sum, score) => sum + shareBeaten(negatives, score), 0) / positives.length;
}

const SIDE = 512;

/**
 * A MUCAD capture, and a copy in which the pixels of one target have changed places with plain ground. The copy has
 * its own gain in each band, noise, and a shift of 7.5 px. Gives both places too.
 */
function withTargetMoved({ bands, pixels, isTaken, seed }) {
  const random = seededRandom(seed);
  const centre = [(at) => at % SIDE, (at) => Math.floor(at / SIDE)].map(
    (along) => pixels.reduce((sum, at) => sum + along(at), 0) / pixels.length,
  );
  const isInside = (value) => value >= 24 && value < SIDE - 24;
  let step: number[];
  const moved = (at) => at + step[1] * SIDE + step[0];
  do step = centre.map((value) => Math.round(SIDE * random() - value));
  while (
    Math.hypot(...step) < 100 ||
    !pixels.every(
      (at) =>
        isInside((at % SIDE) + step[0]) && isInside(Math.floor(at / SIDE) + step[1]) && !isTaken(moved(at)),
    )
  );
  const later = Object.entries<Float32Array>(bands).map(([name, plane]) => {
    const swapped = plane.slice();
    for (const at of pixels) [swapped[at], swapped[moved(at)]] = [plane[moved(at)], plane[at]];
    const gain = 0.7 + 0.6 * random();
    // 6 px across and 4.5 down make 7.5.
    const at = (x, y) => swapped[Math.min(SIDE - 1, y) * SIDE + Math.min(SIDE - 1, x + 6)];
    const noise = () => 6 * (random() + random() + random() - 1.5);
    return [name, (x, y) => (gain * (at(x, y + 4) + at(x, y + 5))) / 2 + noise()];
  });
  const size = { width: SIDE, height: SIDE };
  return {
    before: writeScene(size, bands),
    after: writeScene(size, Object.fromEntries(later)),
    from: centre,
    to: [centre[0] + step[0], centre[1] + step[1]],
  };
}

/** Moves each of MUCAD's nets and hedges that `keep` accepts, and tells what the first change then is. */
export async function moveMucadTargets(keep) {
  const whole = { x: 0, y: 0, width: SIDE, height: SIDE };
  const outcomes = [];
  for (const { name, source, targets } of (await mucadScenes()).filter(keep)) {
    const measured = bandsWhere(source.info.bands, isMeasured);
    const planes = await source.read(whole, 0, measured);
    const bands = Object.fromEntries(measured.map((band, at) => [source.info.bands[band].name, planes[at]]));
    const masks = targets.map(({ outline }) => [...pixelIndices(rasterise(outline, whole), whole)]);
    const taken = new Set(masks.flat());
    for (const [at, { className }] of targets.entries()) {
      if (!/^(net|hedge)/.test(className)) continue;
      const seed = outcomes.length;
      const { before, after, from, to } = withTargetMoved({
        bands,
        pixels: masks[at],
        isTaken: (pixel) => taken.has(pixel),
        seed,
      });
      const { changes } = await compare(before, after);
      const near = ({ x, y }, [across, down]) => Math.hypot(x - across, y - down) < 25;
      const kindAt = (place) => changes.find((change) => near(change, place))?.kind;
      const isFirst = changes.length > 0 && (near(changes[0], from) || near(changes[0], to));
      const others = changes.filter((change) => !near(change, from) && !near(change, to)).length;
      outcomes.push({
        name,
        className,
        isFirst,
        from: kindAt(from),
        to: kindAt(to),
        others,
        score: changes[0]?.score,
      });
    }
  }
  return outcomes;
}

/** The model-labelled cars of Garfield's second early capture, each at the longitude and latitude that `place` gives it. */
export async function garfieldCars() {
  const points = join(scratchFolder(), 'cars.csv');
  const rows = ['526,342', '467,433', '804,274'].map((pixel) => `IMG_161122_163239_0001_GRE.TIF,${pixel}`);
  writeFileSync(points, ['file,x,y', ...rows].join('\n'));
  const placed = await bandsightJson(['place', sharedData('cards/garfield/early'), '--points', points]);
  return placed.points.map(({ longitude, latitude }) => ({ place: [longitude, latitude] }));
}
