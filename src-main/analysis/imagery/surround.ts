import { isLarge } from '#main/formats/raster-limits';
import { SAMPLE_TYPES } from '#main/formats/samples';
import { connectRuns, pixelsInRuns, type Run } from '#main/raster/connected-regions';
import { deriveBands, passThrough } from '#main/raster/derive-bands';
import { readOverview } from '#main/raster/histogram';
import { Moments } from '#main/raster/moments';
import { fillOf, markData } from '#main/raster/no-data';
import { type Band, bandsWhere, isThermal } from '#main/shared/band';
import type { NoData, Reach } from '#main/shared/preparation';
import type { Plane, RasterSource } from '#main/shared/raster';
import { levelToFit, type Size, type Window } from '#main/shared/window';

/**
 * - `impossible`: no sensor measures it, as −9999, or one spectrum repeated exactly through a cube.
 * - `black`: zero in every band, which only the deepest shadow of an 8-bit picture may be too.
 * - `white`: as a saturated roof is.
 * - `other`: as calm water may be.
 */
type FillKind = 'impossible' | 'black' | 'white' | 'other';

/** A surround of each kind holds at least this many corners, and this share of the edge. */
const NEEDED: Record<FillKind, { corners: number; edge: number }> = {
  impossible: { corners: 1, edge: 0 },
  black: { corners: 1, edge: 0.02 },
  white: { corners: 2, edge: 0.2 },
  other: { corners: 3, edge: 0.4 },
};
/** A corner holds a fill if this many pixels from it, along one of its sides, are alike. */
const CORNER_RUN = 4;
const OVERVIEW_SIDE = 256;
const MOST_WITNESSES = 6;
const CUBE_BANDS = 16;
const HIGHEST_SENTINEL = -999;
/** JPEG rings by this many levels beside a sharp edge. */
const LOSSY_TOLERANCE = 10;
/** What a surround leaves must be a picture: this share of the area, and of each side, with most neighbours unlike. */
const LEAST_PICTURE = { area: 0.05, span: 0.4, varied: 0.3 };
/** Ground that fades into the fill, to within this share of its band's range, was clipped by the sensor. */
const FADED = 0.04;

interface Candidate {
  /** For each band. */
  fill: number[];
  corners: number;
}

async function cornerFills(source: RasterSource): Promise<Candidate[]> {
  const { width, height } = source.info;
  const candidates: Candidate[] = [];
  for (const isRight of [false, true]) {
    for (const isLow of [false, true]) {
      const x = isRight ? width - CORNER_RUN : 0;
      const y = isLow ? height - CORNER_RUN : 0;
      const window = { x, y, width: CORNER_RUN, height: CORNER_RUN };
      const fill = await fillAtCorner(
        source,
        window,
        [Number(isRight), Number(isLow)].map((far) => far * (CORNER_RUN - 1)),
      );
      const known =
        fill && candidates.find((other) => other.fill.every((value, band) => value === fill[band]));
      if (known) known.corners++;
      else if (fill) candidates.push({ fill, corners: 1 });
    }
  }
  return candidates.sort((a, b) => b.corners - a.corners);
}

async function fillAtCorner(
  source: RasterSource,
  window: Window,
  [column, row]: number[],
): Promise<number[] | null> {
  const steps = [...Array(CORNER_RUN).keys()];
  const sides = [steps.map((x) => row * CORNER_RUN + x), steps.map((y) => y * CORNER_RUN + column)];
  const areFlat = (planes: Plane[]): boolean =>
    sides.some((side) => planes.every((plane) => side.every((at) => plane[at] === plane[side[0]])));
  // One band settles it for nearly every scene, and spares decoding the other files.
  const bands = [...source.info.bands.keys()];
  if (!areFlat(await source.read(window, 0, [bands.length >> 1]))) return null;
  const planes = await source.read(window, 0, bands);
  return areFlat(planes) ? planes.map((plane) => plane[row * CORNER_RUN + column]) : null;
}

function kindOf(fill: number[], bands: Band[]): FillKind {
  const isDeep = bands.every(({ sampleType }) => sampleType !== 'uint8');
  if (fill.every((value, band) => value === SAMPLE_TYPES[bands[band].sampleType].high)) return 'white';
  if (fill.every((value) => value <= HIGHEST_SENTINEL)) return 'impossible';
  if (fill.every((value) => value === 0)) {
    // Cold water is black in a thermal picture of 8 bits.
    if (bands.length === 1 && !isDeep) return 'white';
    return isDeep && bands.length > 2 ? 'impossible' : 'black';
  }
  return isDeep && bands.length >= CUBE_BANDS ? 'impossible' : 'other';
}

/** The runs of fill that join the picture's edge. */
function fromEdge(coverage: Plane, { width, height }: Size): Run[] {
  const runs: Run[] = [];
  for (let y = 0; y < height; y++) {
    const row = coverage.subarray(y * width, (y + 1) * width);
    for (let start = row.indexOf(0); start >= 0; start = row.indexOf(0, runs[runs.length - 1].end)) {
      const end = row.indexOf(1, start);
      runs.push({ y, start, end: end < 0 ? width : end, label: 0 });
    }
  }
  const touches = ({ y, start, end }: Run): boolean =>
    y === 0 || y === height - 1 || start === 0 || end === width;
  return connectRuns(runs)
    .filter((region) => region.some(touches))
    .flat();
}

/** Whether the rest is a picture that stops short at the fill, and not a few things on a flat background. */
function isCutOut(plane: Plane, coverage: Plane, { width, height }: Size, fill: number): boolean {
  const data = plane.filter((_, at) => coverage[at] === 1);
  const { min, max } = new Moments().add(data);
  const rows = new Set<number>();
  const columns = new Set<number>();
  let varied = 0;
  const inside: number[] = [];
  for (let at = coverage.indexOf(1); at >= 0; at = coverage.indexOf(1, at + 1)) {
    rows.add(Math.floor(at / width));
    columns.add(at % width);
    if (plane[at] !== plane[at + 1]) varied++;
    // The pixel beside the fill may be a blend, so the next one is judged.
    if ([1, -1, width, -width].some((step) => coverage[at + 2 * step] === 0 && coverage[at + step] === 1))
      inside.push(plane[at]);
  }
  // A mask of 0 and 255 is blended in an overview, but is no picture.
  const atTop = data.filter((value) => value === max).length;
  const faded = inside.filter((value) => Math.abs(value - fill) < FADED * (max - min));
  return (
    data.length >= LEAST_PICTURE.area * plane.length &&
    atTop <= LEAST_PICTURE.varied * data.length &&
    varied >= LEAST_PICTURE.varied * data.length &&
    Math.max(columns.size / width, rows.size / height) >= LEAST_PICTURE.span &&
    faded.length <= inside.length / 2
  );
}

/** The runs and the picture's own edge, grown to take in the cells that are only partly fill. */
function reachOf(runs: Run[], { width, height }: Size, cell: number): Reach {
  const margin = cell > 1 ? 2 : 0;
  const cells = new Float32Array(width * height).fill(1);
  const rim = Array.from({ length: margin ? height : 0 }, (_, y) =>
    y === 0 || y === height - 1
      ? [{ y, start: 0, end: width }]
      : [0, width - 1].map((start) => ({ y, start, end: start + 1 })),
  ).flat();
  const clear = (row: number, start: number, end: number): unknown =>
    cells.fill(0, row * width + Math.max(0, start), row * width + Math.min(width, end));
  for (const { y, start, end } of rim) clear(y, start, end);
  for (const { y, start, end } of runs)
    for (let row = Math.max(0, y - margin); row <= Math.min(height - 1, y + margin); row++)
      clear(row, start - margin, end + margin);
  return { cell, runs: fromEdge(cells, { width, height }).map(({ y, start, end }) => [y, start, end]) };
}

function edgeShare(runs: Run[], { width, height }: Size): number {
  const isOuter = ({ y }: Run): boolean => y === 0 || y === height - 1;
  const ends = runs.reduce((count, { start, end }) => count + Number(start === 0) + Number(end === width), 0);
  return (pixelsInRuns(runs.filter(isOuter)) + ends) / (2 * (width + height));
}

async function asSurround(
  source: RasterSource,
  candidate: Candidate,
  kind: FillKind,
): Promise<NoData | null> {
  const { bands, isLossy } = source.info;
  if (candidate.corners < NEEDED[kind].corners) return null;
  const usable = bandsWhere(bands, ({ bad }) => !bad);
  const step = Math.ceil(usable.length / MOST_WITNESSES);
  const witnesses = usable.filter((_, at) => at % step === 0);
  const fill = new Set(candidate.fill).size === 1 ? candidate.fill[0] : candidate.fill;
  const tolerance = isLossy ? LOSSY_TOLERANCE : 0;
  const noData = { fill, tolerance, witnesses, reach: null, isSurround: true };
  if (witnesses.length === 0) return null;
  // This spares a pass over a large orthophoto.
  if (kind === 'impossible' && isLarge(source.info)) return noData;

  const { planes, ...size } = await readOverview(source, witnesses, OVERVIEW_SIDE);
  const coverage = markData(planes, witnesses, noData);
  const runs = fromEdge(coverage, size);
  const cell = 2 ** levelToFit(source.info, OVERVIEW_SIDE);
  // A frame that is thinner than a cell leaves no run.
  const isFramed = candidate.corners === 4 && cell > 1 && pixelsInRuns(runs) === 0 && kind !== 'other';
  if (!isFramed && edgeShare(runs, size) < NEEDED[kind].edge) return null;
  if (!planes.some((plane, at) => isCutOut(plane, coverage, size, candidate.fill[witnesses[at]])))
    return null;
  return kind === 'impossible' ? noData : { ...noData, reach: reachOf(runs, size, cell) };
}

/** Unsigned temperatures and thermal counts are far above zero. */
const cannotMeasure = (band: Band, fill: number): boolean =>
  fill <= HIGHEST_SENTINEL || (fill === 0 && isThermal(band) && band.sampleType === 'uint16');

/** One band's own surround. Water may be clipped to zero in near-infrared alone, so that must hold much of the edge. */
async function surroundOfBand(source: RasterSource, at: number): Promise<NoData | null> {
  const band = source.info.bands[at];
  if (band.sampleType === 'uint8') return null;
  const single = deriveBands(source.info, [passThrough(source, at)]);
  const blank = (await cornerFills(single)).find(
    ({ fill: [value] }) => value === 0 || cannotMeasure(band, value),
  );
  if (!blank) return null;
  const kindOfZero = isThermal(band) ? 'black' : 'other';
  return asSurround(single, blank, cannotMeasure(band, blank.fill[0]) ? 'impossible' : kindOfZero);
}

/** A surround in only some bands, as where a thermal lens has covered less ground than the rest. */
async function partialSurround(source: RasterSource): Promise<NoData | null> {
  const { bands } = source.info;
  if (bands.length < 2 || bands.length >= CUBE_BANDS) return null;
  const own: (NoData | null)[] = [];
  for (const at of bands.keys()) own.push(await surroundOfBand(source, at));
  if (!own.some(Boolean)) return null;
  const reaches = own.flatMap((one) => one?.reach ?? []);
  return {
    fill: own.map((one) => one && fillOf(one, 0)),
    tolerance: 0,
    witnesses: null,
    alone: [...own.keys()].filter((at) => own[at]?.reach === null),
    reach: reaches.length ? { cell: reaches[0].cell, runs: reaches.flatMap(({ runs }) => runs) } : null,
    isSurround: true,
  };
}

/** The fill that a program left around a picture without declaring it as no-data, if there is one. */
export async function findSurround(source: RasterSource): Promise<NoData | null> {
  const { width, height, bands } = source.info;
  if (Math.min(width, height) < 4 * CORNER_RUN) return null;
  for (const candidate of await cornerFills(source)) {
    const found = await asSurround(source, candidate, kindOf(candidate.fill, bands));
    if (found)
      return {
        ...found,
        alone: [...bands.keys()].filter((at) => cannotMeasure(bands[at], candidate.fill[at])),
      };
  }
  return partialSurround(source);
}
