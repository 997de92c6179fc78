import { envelopeKernels } from '#main/kernels/envelope';

/** A symmetric matrix, each of whose rows is kept from its first non-zero entry to the diagonal. */
export class EnvelopeMatrix {
  readonly values: Float64Array;
  private readonly starts: Int32Array;

  constructor(firstColumns: number[]) {
    this.starts = new Int32Array(firstColumns.length + 1);
    for (const [row, first] of firstColumns.entries())
      this.starts[row + 1] = this.starts[row] + row + 1 - first;
    this.values = new Float64Array(this.starts[firstColumns.length]);
  }

  /** The position in `values` of an entry on or below the diagonal. */
  at(row: number, column: number): number {
    return this.starts[row + 1] - 1 - row + column;
  }

  /** The x of A x = b, or null unless A is positive definite. It uses up the matrix. */
  solve(b: Float64Array): Float64Array | null {
    const x = b.slice();
    return envelopeKernels.solve(this.values, this.starts, x) ? x : null;
  }
}

/** The same for a small square matrix, row by row, of which only the lower triangle is read. */
export function solveDense(square: Float64Array, b: Float64Array): Float64Array | null {
  const matrix = new EnvelopeMatrix(new Array<number>(b.length).fill(0));
  for (let row = 0; row < b.length; row++)
    for (let column = 0; column <= row; column++)
      matrix.values[matrix.at(row, column)] = square[row * b.length + column];
  return matrix.solve(b);
}
