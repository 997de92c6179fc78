import Flatbush from 'flatbush';
import { copyOverlap } from '#main/formats/planes';
import { mosaicKernels } from '#main/kernels/mosaic';
import { meshNodes, nodePlanes } from '#main/raster/mesh';
import type { Georeference } from '#main/shared/georeference';
import { median } from '#main/shared/median';
import { boundsOf } from '#main/shared/outline';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import {
  alignOutward,
  areaOf,
  blocksOf,
  coarser,
  growWindow,
  intersect,
  type Window,
} from '#main/shared/window';
import { type Footprint, placeOf, slantOf } from './layout';
import type { Levelling } from './levelling';
import { edgeCost, handicapOf, slantCost } from './seams';

/** One scene of a mosaic. */
export interface Piece {
  info: RasterInfo;
  /** The part of it that all its bands cover. */
  shared: Window;
  footprint: Footprint;
  /** For each band of the mosaic: its position among the scene's, or −1, and how its values are levelled. */
  bands: number[];
  levelling: Levelling[];
}

/** Reads a piece, as `RasterSource.read` does. */
export type ReadPiece = (piece: number, window: Window, level: number, bands: number[]) => Promise<Plane[]>;

/** The mosaic is drawn in squares of this many cells of its mesh. They lie on one grid, so no window changes a pixel. */
const CELLS = 16;
/** A cell's side, px. A capture spans some sixteen cells or more, between whose corners it is taken as straight. */
const STEPS = { least: 4, most: 16, perCapture: 16 };

/** A square of the mosaic at one level, with its nodes in the pixels of level 0. */
interface Square {
  window: Window;
  level: number;
  step: number;
  nodes: Point[];
}

/** The gains of a square's columns, and then those of its rows. */
function gainsOf(
  { footprint }: Piece,
  { logGain, slope, bowl }: Levelling,
  { window, level }: Square,
): Float32Array {
  const gains = new Float32Array(window.width + window.height);
  for (const at of gains.keys()) {
    const axis = at < window.width ? 0 : 1;
    const place = ((axis ? window.y + at - window.width : window.x + at) + 0.5) * 2 ** level;
    const slant = slantOf(footprint, [place, place])[axis];
    gains[at] = Math.exp(logGain / 2 + slope[axis] * slant + bowl * slant ** 2);
  }
  return gains;
}

/** For each owner, the nodes at the corners of the cells in which it has a pixel. */
function nodesByOwner(owners: Int32Array, { window, step }: Square): Map<number, Set<number>> {
  const found = new Map<number, Set<number>>();
  for (let cell = 0; cell < CELLS ** 2; cell++) {
    const row = Math.floor(cell / CELLS);
    const node = cell + row;
    let last = -1;
    for (let y = row * step; y < (row + 1) * step; y++) {
      const start = y * window.width + (cell % CELLS) * step;
      for (let pixel = start; pixel < start + step; pixel++) {
        if (owners[pixel] === last || owners[pixel] < 0) continue;
        last = owners[pixel];
        found.set(
          last,
          (found.get(last) ?? new Set())
            .add(node)
            .add(node + 1)
            .add(node + CELLS + 1)
            .add(node + CELLS + 2),
        );
      }
    }
  }
  return found;
}

/** Placed scenes as one picture, in which each place is taken from its most nearly vertical view. */
export function mosaicSource(info: RasterInfo, pieces: Piece[], readPiece: ReadPiece): RasterSource {
  const onGrid = placeOf(info);
  const index = new Flatbush(pieces.length);
  for (const { footprint } of pieces) {
    const { x, y, width, height } = boundsOf([[footprint.edge]]);
    index.add(x, y, x + width, y + height);
  }
  index.finish();
  const places: Georeference[] = [];
  const usualSide = median(pieces.map(({ info: own, footprint }) => own.height * footprint.pixel));

  /** Which piece each pixel is taken from, or −1, and where the square's nodes lie in the pieces that were tried. */
  function share({ window, step, nodes }: Square): { owners: Int32Array; seen: Map<number, Point[]> } {
    const owners = new Int32Array(areaOf(window)).fill(-1);
    const seen = new Map<number, Point[]>();
    const rivals = index.search(...nodes[0], ...nodes[nodes.length - 1]).map((at) => {
      const { footprint, bands, info: own } = pieces[at];
      const handicap = handicapOf(own, bands.includes(-1));
      return { at, costs: Float32Array.from(nodes, (node) => handicap + slantCost(footprint, node)) };
    });
    if (rivals.length === 0) return { owners, seen };
    const lonLats = nodes.map(onGrid.toLonLat);
    const least = new Float32Array(nodes.length).fill(Infinity);
    const pixelCosts = new Float32Array(owners.length).fill(Infinity);
    const middle = nodes.length >> 1;
    for (const { at, costs } of rivals.sort((a, b) => a.costs[middle] - b.costs[middle] || a.at - b.at)) {
      if (costs.every((cost, node) => cost >= least[node])) continue;
      places[at] ??= placeOf(pieces[at].info);
      const pixels = lonLats.map(places[at].fromLonLat);
      for (const [node, pixel] of pixels.entries()) {
        costs[node] += edgeCost(pieces[at].shared, pixel);
        if (costs[node] < least[node]) least[node] = costs[node];
      }
      mosaicKernels.claim([costs], step, at, window.width, window.height, pixelCosts, owners);
      seen.set(at, pixels);
    }
    return { owners, seen };
  }

  async function draw(square: Square, bands: number[]): Promise<Plane[]> {
    const { window, level, step } = square;
    const out = bands.map(() => new Float32Array(areaOf(window)).fill(Number.NaN));
    const { owners, seen } = share(square);
    for (const [at, ownNodes] of nodesByOwner(owners, square)) {
      const piece = pieces[at];
      // The coarsest of its levels whose pixels are not much larger than the mosaic's.
      const ownLevel = Math.max(0, Math.floor(level - Math.log2(piece.footprint.pixel) + 0.4));
      const pixels = (seen.get(at) as Point[]).map(([x, y]): Point => [x / 2 ** ownLevel, y / 2 ** ownLevel]);
      const needed = growWindow(boundsOf([[Array.from(ownNodes, (node) => pixels[node])]]), 1);
      const part = intersect(needed, coarser(piece.shared, 2 ** ownLevel));
      const held = [...bands.keys()].filter((place) => piece.bands[bands[place]] >= 0);
      if (!(areaOf(part) > 0) || held.length === 0) continue;
      mosaicKernels.draw(
        await readPiece(
          at,
          part,
          ownLevel,
          held.map((place) => piece.bands[bands[place]]),
        ),
        part.width,
        part.height,
        held.map((place) => gainsOf(piece, piece.levelling[bands[place]], square)),
        nodePlanes(pixels, part),
        step,
        at,
        window.width,
        window.height,
        owners,
        held.map((place) => out[place]),
      );
    }
    return out;
  }

  return {
    info,
    async read(wanted, level, bands) {
      const fitting = 2 ** Math.floor(Math.log2(usualSide / STEPS.perCapture) - level);
      const step = Math.max(STEPS.least, Math.min(STEPS.most, fitting));
      const side = CELLS * step;
      const planes = bands.map(() => new Float32Array(areaOf(wanted)));
      for (const window of blocksOf(alignOutward(wanted, side), { width: side, height: side })) {
        const nodes = meshNodes(window, step).map(([x, y]): Point => [x * 2 ** level, y * 2 ** level]);
        for (const [at, plane] of (await draw({ window, level, step, nodes }, bands)).entries())
          copyOverlap(plane, window, planes[at], wanted);
      }
      return planes;
    },
  };
}
