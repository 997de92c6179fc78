import { fitHomography, type PointPair } from '#main/analysis/matching/fit-transform';
import { findKeypoints, type Keypoints } from '#main/analysis/matching/keypoints';
import { matchKeypoints } from '#main/analysis/matching/match-pictures';
import { readPadded } from '#main/raster/blocks';
import { georeference } from '#main/raster/georeference';
import { type Dates, mapDates, swapDates } from '#main/shared/change/change';
import { lonLatAt, metresFrom } from '#main/shared/georeference';
import { applyHomography } from '#main/shared/imagery/alignment';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, coarser, levelToFit, type Window, wholeWindow } from '#main/shared/window';
import { firstGuess } from './first-guess';
import { type Mapping, registeredSource, tabulate } from './registration';
import { greyOf } from './texture';

/** The longest side, px, at which keypoints are found, and their number. */
interface Detail {
  side: number;
  count: number;
}

const USUAL: Detail = { side: 1100, count: 1500 };
const FINE: Detail = { side: 1600, count: 6000 };
/** The cells of the mesh by which one date is laid on the other, in the pixels of the keypoints. */
const CELL = 32;

async function keypointsOf(
  source: RasterSource,
  frame: Window,
  { side, count }: Detail,
): Promise<Keypoints & { toFull: Mapping }> {
  const level = levelToFit(frame, side);
  const window = coarser(frame, 2 ** level);
  const planes = await readPadded(source, window, level, [...source.info.bands.keys()]);
  return {
    ...findKeypoints({ ...window, plane: greyOf(planes) }, count),
    toFull: ([x, y]) => [(window.x + x) * 2 ** level, (window.y + y) * 2 ** level],
  };
}

/** Spots that both dates show, in each one's pixels: first with the second laid where its position says, then as it is. */
async function* matchesOf(
  { before, after }: Dates<RasterSource>,
  detail: Detail,
): AsyncGenerator<PointPair[]> {
  const { frame, mapping, isByPosition } = firstGuess({ before: before.info, after: after.info });
  const own = await keypointsOf(before, frame, detail);
  async function matchWith(source: RasterSource, window: Window): Promise<PointPair[]> {
    const other = await keypointsOf(source, window, detail);
    const matches = matchKeypoints(own, other)?.matches ?? [];
    return matches.map(({ from, to }) => ({ from: own.toFull(from), to: other.toFull(to) }));
  }
  if (isByPosition) {
    const step = CELL * 2 ** levelToFit(frame, detail.side);
    const laid = registeredSource(after, tabulate(mapping, frame, step), before.info);
    yield (await matchWith(laid, frame)).map(({ from, to }) => ({ from, to: mapping(to) }));
  }
  yield await matchWith(after, wholeWindow(after.info));
}

function homographyOf(pairs: PointPair[]): Mapping | null {
  const { width, height } = boundsOf([[pairs.map(({ from }) => from)]]);
  const fitted = fitHomography(pairs, Math.max(width, height));
  return fitted && ((point) => applyHomography(fitted, point));
}

/** A homography holds between two views of level ground only without their lenses, so it is fitted on the ground. */
function mappingThrough(pairs: PointPair[], infos: Dates<RasterInfo>): Mapping | null {
  if (pairs.length === 0) return null;
  const { before, after } = mapDates(infos, georeference);
  if (!before || !after) return homographyOf(pairs);
  const origin = before.toLonLat(pairs[0].from);
  const onGround = homographyOf(
    pairs.map(({ from, to }) => ({
      from: metresFrom(origin, before.toLonLat(from)),
      to: metresFrom(origin, after.toLonLat(to)),
    })),
  );
  return (
    onGround &&
    ((point) => after.fromLonLat(lonLatAt(origin, onGround(metresFrom(origin, before.toLonLat(point))))))
  );
}

/** Ways in which the dates may lie, by their keypoints. */
export async function* keypointGuesses(dates: Dates<RasterSource>): AsyncGenerator<Mapping | null> {
  const infos = mapDates(dates, ({ info }) => info);
  for await (const pairs of matchesOf(dates, USUAL)) yield mappingThrough(pairs, infos);
}

/** The same at several times the cost. One capture is a small part of a map, so this looks from the smaller date. */
export async function* finerKeypointGuesses(dates: Dates<RasterSource>): AsyncGenerator<Mapping | null> {
  const infos = mapDates(dates, ({ info }) => info);
  const isSwapped = areaOf(infos.after) < areaOf(infos.before);
  for await (const pairs of matchesOf(isSwapped ? swapDates(dates) : dates, FINE))
    yield mappingThrough(isSwapped ? pairs.map(({ from, to }) => ({ from: to, to: from })) : pairs, infos);
}
