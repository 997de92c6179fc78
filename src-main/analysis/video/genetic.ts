import type { Random } from '#main/shared/random';
import type { Parameter, ParameterValues } from '#main/shared/video/subtractors';
import type { Generation, StoppingRule } from '#main/shared/video/video-study';

export interface GeneticSearch {
  genes: Record<string, Parameter>;
  /** Fitnesses, none below 0. Candidates far below `toBeat` may be scored roughly. */
  evaluate(candidates: ParameterValues[], toBeat: number): Promise<number[]>;
  /** The fitness of a faultless result. */
  perfect: number;
  stop: StoppingRule;
  random: Random;
  /** `share` is a guess at how much of the search is done. */
  onGeneration?(generations: Generation[], share: number): void;
}

type Genome = number[];

interface Individual {
  genome: Genome;
  fitness: number;
}

const POPULATION = 30;
const CROSSOVER = { chance: 0.8, points: 2 };
const MUTATION_CHANCE = 0.15;
const PATIENCE = 10;
/** A smaller rise in fitness is no gain. */
const LEAST_GAIN = 1e-4;
const MAX_GENERATIONS = 20_000;

function withinRange({ kind, low, high }: Parameter, value: number): number {
  const steps = kind === 'real' ? 1000 : 1;
  return Math.max(low, Math.min(high, Math.round(value * steps) / steps));
}

/** Half of the draws are even in the logarithm, since a rate of 0.02 differs from 0.01 as much as 1 does from 0.5. */
function randomValue(gene: Parameter, random: Random): number {
  const { kind, low, high } = gene;
  if (kind === 'switch') return Math.round(random());
  return withinRange(
    gene,
    low > 0 && random() < 0.5 ? low * (high / low) ** random() : low + (high - low) * random(),
  );
}

/** Each individual's chance is in proportion to its fitness. */
function roulette(population: Individual[], random: Random): Genome {
  let left = random() * population.reduce((sum, { fitness }) => sum + fitness, 0);
  for (const { genome, fitness } of population) {
    left -= fitness;
    if (left < 0) return genome;
  }
  return population[0].genome;
}

/** k-point crossover: the parents take turns between the cuts. */
function cross(mother: Genome, father: Genome, random: Random): Genome {
  if (random() >= CROSSOVER.chance) return mother;
  const cuts = Array.from({ length: CROSSOVER.points }, () => random() * mother.length);
  return mother.map((value, at) => (cuts.filter((cut) => cut < at).length % 2 ? father[at] : value));
}

/** A step up and down along each gene: the local refinement. */
function neighbours(genes: Parameter[], genome: Genome, step: number): Genome[] {
  return genes.flatMap((gene, at) => {
    const stride = Math.max(step * genome[at], gene.kind === 'real' ? 0.001 : 1);
    return [-stride, stride].map((change) => genome.with(at, withinRange(gene, genome[at] + change)));
  });
}

const fittest = (individuals: Individual[]): Individual =>
  individuals.reduce((a, b) => (b.fitness > a.fitness ? b : a));

/** The paper's hybrid optimiser (its Figure 4). No candidate is evaluated twice. */
export async function geneticSearch({
  genes: named,
  evaluate,
  perfect,
  stop,
  random,
  onGeneration,
}: GeneticSearch): Promise<{
  best: ParameterValues;
  generations: Generation[];
  evaluations: number;
}> {
  const genes = Object.values(named);
  const valuesOf = (genome: Genome): ParameterValues =>
    Object.fromEntries(Object.keys(named).map((name, at) => [name, genome[at]]));
  const known = new Map<string, number>();
  async function assess(genomes: Genome[], toBeat: number): Promise<Individual[]> {
    const fresh = [...new Map(genomes.map((genome) => [`${genome}`, genome]))].filter(
      ([key]) => !known.has(key),
    );
    const fitnesses = fresh.length
      ? await evaluate(
          fresh.map(([, genome]) => valuesOf(genome)),
          toBeat,
        )
      : [];
    for (const [index, [key]] of fresh.entries()) known.set(key, fitnesses[index]);
    return genomes.map((genome) => ({ genome, fitness: Number(known.get(`${genome}`)) }));
  }

  let population = await assess(
    Array.from({ length: POPULATION }, () => genes.map((gene) => randomValue(gene, random))),
    0,
  );
  let best = fittest(population);
  const generations: Generation[] = [];
  for (let stale = 0, mark = best.fitness; ; ) {
    generations.push({
      best: best.fitness,
      mean: population.reduce((sum, { fitness }) => sum + fitness, 0) / POPULATION,
    });
    const left = stop === 'paper' ? MAX_GENERATIONS - generations.length : PATIENCE - stale;
    onGeneration?.(generations, generations.length / (generations.length + left));
    if (left <= 0 || best.fitness >= perfect || genes.length === 0) break;

    const children = population.map(() =>
      cross(roulette(population, random), roulette(population, random), random).map((value, at) =>
        random() < MUTATION_CHANCE ? randomValue(genes[at], random) : value,
      ),
    );
    const assessed = await assess(
      [...children, ...neighbours(genes, best.genome, 0.4 / (1 + (stale % PATIENCE)))],
      best.fitness,
    );
    best = fittest([best, ...assessed]);
    // Elitism: the best so far takes the place of the weakest.
    population = [
      best,
      ...assessed
        .slice(0, POPULATION)
        .sort((a, b) => b.fitness - a.fitness)
        .slice(0, -1),
    ];
    [stale, mark] = best.fitness > mark + LEAST_GAIN ? [0, best.fitness] : [stale + 1, mark];
  }
  return { best: valuesOf(best.genome), generations, evaluations: known.size };
}
