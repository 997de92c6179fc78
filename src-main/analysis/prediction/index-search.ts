import type { Progress } from '#main/raster/blocks';
import type { ValueRange } from '#main/shared/band';
import { type Random, seededRandom } from '#main/shared/random';
import { classMean, type IndexPatch, patchScorer } from './index-patches';

const EVALUATIONS = 75_000;
const POPULATION = 50;
const CROSSOVER = 0.9;
const BOUND = 10;
/** Within the bands' ranges, the denominator's least value is at least this share of its span. */
const MARGIN = 0.05;

/** (a·x + a0) / (b·x + b0) on stored values, with `weights` as a, a0, b, b0. */
export interface RatioIndex {
  weights: number[];
  expression: string;
}

export type FoundIndices = Record<'linear' | 'ratio' | 'difference', RatioIndex>;

/** Differential evolution, rand/1/bin with a dithered scale (Storn and Price 1997). */
function evolve(
  size: number,
  score: (genes: number[]) => number,
  random: Random,
  progress: Progress,
): number[] {
  const draw = (): number => BOUND * (2 * random() - 1);
  const population = Array.from({ length: POPULATION }, () => Array.from({ length: size }, draw));
  const scores = population.map(score);
  const other = (): number[] => population[Math.floor(random() * POPULATION)];
  for (let evaluation = POPULATION; evaluation < EVALUATIONS; evaluation++) {
    const at = evaluation % POPULATION;
    if (at === 0) progress(evaluation / EVALUATIONS);
    const base = other();
    const from = other();
    const to = other();
    const scale = 0.4 + 0.5 * random();
    const trial = population[at].map((gene, i) => {
      const mutant = random() < CROSSOVER ? base[i] + scale * (to[i] - from[i]) : gene;
      return Math.abs(mutant) <= BOUND ? mutant : (gene + Math.sign(mutant) * BOUND) / 2;
    });
    const value = score(trial);
    if (value >= scores[at]) [population[at], scores[at]] = [trial, value];
  }
  return population[scores.indexOf(Math.max(...scores))];
}

/** From weights on bands in 0..1 to weights on stored values, with b0 raised to keep the denominator from zero. */
function storedWeights(genes: number[], ranges: ValueRange[]): number[] {
  const count = ranges.length;
  const weights = genes.slice();
  let floor = 0;
  for (let i = count + 1; i <= 2 * count; i++) floor += MARGIN * Math.abs(genes[i]) - Math.min(0, genes[i]);
  weights[2 * count + 1] = floor + Math.abs(genes[2 * count + 1]);
  for (let first = 0; first < weights.length; first += count + 1) {
    for (let band = 0; band < count; band++) {
      weights[first + band] /= ranges[band][1] - ranges[band][0];
      weights[first + count] -= weights[first + band] * ranges[band][0];
    }
  }
  return weights;
}

/** The weights of Σ above / Σ below, each by band position. With nothing below, the denominator is 1. */
export function plainWeights(
  count: number,
  above: Record<number, number>,
  below?: Record<number, number>,
): number[] {
  const side = (terms: Record<number, number> = {}): number[] =>
    Array.from({ length: count }, (_, band) => terms[band] ?? 0);
  return [...side(above), 0, ...side(below), below ? 0 : 1];
}

/** Hupel and Stütz (2025): the indices that expose the patch's targets best. `names` are as band maths spells them. */
export function searchIndices(
  patch: IndexPatch,
  names: string[],
  ranges: ValueRange[],
  seed: number,
  progress: Progress,
): FoundIndices {
  const tviOf = patchScorer(patch);
  const mean = classMean(patch.classNames);
  const count = names.length;
  const best = (indices: RatioIndex[]): RatioIndex => {
    const scores = indices.map(({ weights }) => mean(tviOf(weights)));
    return indices[scores.reduce((top, value, at) => (value > scores[top] ? at : top), 0)];
  };
  const pairs = names.flatMap((_, a) => [...names.keys()].filter((b) => b !== a).map((b) => [a, b]));
  const genes = evolve(
    2 * count + 2,
    (trial) => mean(tviOf(storedWeights(trial, ranges))),
    seededRandom(seed),
    progress,
  );
  const weights = storedWeights(genes, ranges).map((weight) => Number(weight.toPrecision(6)));
  const sum = (first: number): string =>
    [...names.map((name, band) => `${weights[first + band]} * ${name}`), weights[first + count]]
      .join(' + ')
      .replaceAll('+ -', '- ');
  return {
    linear: { weights, expression: `(${sum(0)}) / (${sum(count + 1)})` },
    ratio: best(
      pairs.map(([a, b]) => ({
        weights: plainWeights(count, { [a]: 1 }, { [b]: 1 }),
        expression: `${names[a]} / ${names[b]}`,
      })),
    ),
    difference: best(
      pairs
        .filter(([a, b]) => a > b)
        .map(([a, b]) => ({
          weights: plainWeights(count, { [a]: 1, [b]: -1 }, { [a]: 1, [b]: 1 }),
          expression: `(${names[a]} - ${names[b]}) / (${names[a]} + ${names[b]})`,
        })),
    ),
  };
}
