import { EnvelopeMatrix } from '#main/learning/envelope';

/** Unknowns come in groups of this many: a pose, or what all poses share. */
export const GROUP = 6;

/** Some equations' derivatives by one group of unknowns, equation after equation. */
export interface Derivatives {
  group: number;
  values: Float64Array;
}

/** JᵀJ x = Jᵀe, the equations of one step of least squares. */
export class NormalEquations {
  private readonly matrix: EnvelopeMatrix;
  private readonly sums: Float64Array;

  /** `firstGroups` has, for each group, the first that shares an equation with it. */
  constructor(firstGroups: number[]) {
    this.matrix = new EnvelopeMatrix(firstGroups.flatMap((first) => new Array(GROUP).fill(GROUP * first)));
    this.sums = new Float64Array(GROUP * firstGroups.length);
  }

  /** Adds equations that miss by `misses`, or with a `sign` of −1 takes them away. `parts` are in the order of their groups. */
  add(parts: Derivatives[], misses: ArrayLike<number>, sign: number = 1): void {
    const { matrix, sums } = this;
    const { values: cells } = matrix;
    for (let at = 0; at < parts.length; at++) {
      const { group, values } = parts[at];
      for (let equation = 0, start = 0; equation < misses.length; equation++, start += GROUP) {
        for (let i = 0; i < GROUP; i++) {
          const factor = sign * values[start + i];
          if (factor === 0) continue;
          const row = GROUP * group + i;
          const rowStart = matrix.at(row, 0);
          sums[row] += factor * misses[equation];
          for (let before = 0; before <= at; before++) {
            const other = parts[before].values;
            const cell = rowStart + GROUP * parts[before].group;
            const count = before === at ? i + 1 : GROUP;
            for (let j = 0; j < count; j++) cells[cell + j] += factor * other[start + j];
          }
        }
      }
    }
  }

  /** Says that one unknown should change by `miss`, give or take `sigma`. */
  addPrior(group: number, unknown: number, miss: number, sigma: number): void {
    const row = GROUP * group + unknown;
    this.matrix.values[this.matrix.at(row, row)] += 1 / sigma ** 2;
    this.sums[row] += miss / sigma ** 2;
  }

  /** The change of every unknown, or null if the equations do not fix them. They are then empty again. */
  solve(): Float64Array | null {
    const step = this.matrix.solve(this.sums);
    this.matrix.values.fill(0);
    this.sums.fill(0);
    return step;
  }
}
