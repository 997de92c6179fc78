import type Flatbush from 'flatbush';
import { solveDense } from '#main/learning/envelope';
import type { Ground } from '#main/shared/flights/placement';
import type { Vector } from '#main/shared/flights/rotation';
import { boundsOf } from '#main/shared/outline';
import { quantile } from '#main/shared/quantile';
import type { Point } from '#main/shared/target';
import { indexOfPlaces } from './pairs';
import { trustIn } from './track-equations';

/** A node's height comes from this many of the nearest points. */
const NEIGHBOURS = 40;
/** Nodes along a length of the flight's height. */
const NODES_PER_HEIGHT = 8;
/** The most nodes along one side of what a capture sees, which only a very oblique one comes to. */
const MOST_NODES = 48;

/** A coarse surface through the matched points, which keeps to the ground where trees and roofs stand on it. */
export class Terrain {
  private readonly index: Flatbush;
  private readonly cell: number;
  private readonly nodes = new Map<string, number>();

  /** `height` is the flight's, m. */
  constructor(
    private readonly points: Vector[],
    private readonly height: number,
  ) {
    this.index = indexOfPlaces(points);
    this.cell = height / NODES_PER_HEIGHT;
  }

  /** How far it is to the nearest matched point, m. */
  distanceFrom([east, north]: Point): number {
    const nearest = this.points[this.index.neighbors(east, north, 1)[0]];
    return Math.hypot(nearest[0] - east, nearest[1] - north);
  }

  /** A robust plane through the nearest points, which starts from the lower ones. */
  heightAt([east, north]: Point): number {
    const near = this.index.neighbors(east, north, NEIGHBOURS).map((at) => this.points[at]);
    const meanAlong = (axis: number): number =>
      near.reduce((sum, point) => sum + point[axis], 0) / near.length;
    const middle = [meanAlong(0), meanAlong(1)];
    const termsAt = (x: number, y: number): number[] => [
      1,
      (x - middle[0]) / this.cell,
      (y - middle[1]) / this.cell,
    ];
    const rows = near.map(([x, y]) => termsAt(x, y));
    let plane: ArrayLike<number> = [
      quantile(
        near.map((point) => point[2]),
        0.3,
      ),
      0,
      0,
    ];
    const levelAt = (terms: number[]): number => plane[0] + plane[1] * terms[1] + plane[2] * terms[2];
    for (const share of [0.02, 0.01, 0.005]) {
      // The ridge keeps a plane through a few close points from tipping.
      const square = new Float64Array([1e-9, 0, 0, 0, 0.3, 0, 0, 0, 0.3]);
      const sums = new Float64Array(3);
      for (const [at, terms] of rows.entries()) {
        const weight = trustIn(near[at][2] - levelAt(terms), share * this.height) ** 2;
        for (let i = 0; i < 3; i++) {
          sums[i] += weight * terms[i] * near[at][2];
          for (let j = 0; j <= i; j++) square[3 * i + j] += weight * terms[i] * terms[j];
        }
      }
      plane = solveDense(square, sums) ?? plane;
    }
    // A slope is not carried far beyond the points that show it, as over water.
    const terms = termsAt(east, north);
    const beyond = Math.max(1, Math.hypot(terms[1], terms[2]) / 2);
    return levelAt([1, terms[1] / beyond, terms[2] / beyond]);
  }

  /** The nodes under some places, and a cell around them, as far as `MOST_NODES` from `centre` allows. */
  groundUnder(places: Point[], centre: Point): Ground {
    const { cell } = this;
    const { x, y, width, height } = boundsOf([[places]]);
    const span = (from: number, length: number, middle: number): number[] => {
      const first = Math.max(Math.floor(from / cell) - 1, Math.round(middle / cell) - MOST_NODES / 2);
      const last = Math.min(
        Math.ceil((from + length) / cell) + 1,
        Math.round(middle / cell) + MOST_NODES / 2,
      );
      return Array.from({ length: last + 1 - first }, (_, at) => first + at);
    };
    const columns = span(x, width, centre[0]);
    const rows = span(y, height, centre[1]);
    const heights = rows.flatMap((row) => columns.map((column) => this.nodeAt(column, row)));
    return { west: columns[0] * cell, south: rows[0] * cell, cell, columns: columns.length, heights };
  }

  private nodeAt(column: number, row: number): number {
    const key = `${column} ${row}`;
    const height =
      this.nodes.get(key) ?? Number(this.heightAt([column * this.cell, row * this.cell]).toFixed(2));
    this.nodes.set(key, height);
    return height;
  }
}
