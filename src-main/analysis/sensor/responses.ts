import { randomNormal } from 'd3-random';
import type { Features } from '#main/learning/features';
import { project } from '#main/learning/gaussian';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import { withCosts } from '#main/shared/sensor/filter-names';
import {
  type DesignSettings,
  FEWEST_FOR_FILTERS,
  type Filter,
  MOST_FILTERS,
  type Optics,
} from '#main/shared/sensor/sensor';
import type { LabelledLibrary } from './labelled-library';
import { catalogueFilters, channelWeights, unusableBecause } from './sensor-model';

/** With a tolerance, the spectra are shared among this many simulated cameras. */
const CAMERAS = 8;

export interface Candidates {
  filters: Filter[];
  /** For the measured bands: where each is in the library's grid. */
  positions: number[] | null;
  warnings: string[];
}

/** The filters that the library can speak for, or its own bands. The others are named. */
export function candidateFilters(
  { gridNm, coverage }: LabelledLibrary,
  bandNames: string[] | null,
  { catalogue, optics }: DesignSettings,
): Candidates {
  if (
    catalogue.kind === 'bands' ||
    (bandNames && (bandNames.length < FEWEST_FOR_FILTERS || gridNm.some(Number.isNaN)))
  ) {
    if (!bandNames)
      throw new InputError('Only a library collected from a scene has measured bands to choose among.');
    const positions = [...gridNm.keys()].filter((at) => coverage[at] > 0.6);
    if (positions.length > MOST_FILTERS)
      throw new InputError(`A catalogue may hold ${MOST_FILTERS} filters.`);
    return {
      positions,
      warnings: [],
      filters: withCosts(
        positions.map((at) => ({
          name: bandNames[at],
          centreNm: gridNm[at],
          widthNm: 0,
          shape: 'bands' as const,
        })),
        catalogue.costs,
      ),
    };
  }
  const all = catalogueFilters(catalogue);
  if (all.length > MOST_FILTERS) throw new InputError(`A catalogue may hold ${MOST_FILTERS} filters.`);
  const causes = all.map((filter) => unusableBecause(filter, optics, gridNm, coverage));
  const warnings = [...new Set(causes)].flatMap((cause) =>
    cause === null
      ? []
      : `Filters left out, ${cause}: ${all
          .filter((_, at) => causes[at] === cause)
          .map(({ name }) => name)
          .join(', ')}.`,
  );
  return { filters: all.filter((_, at) => causes[at] === null), positions: null, warnings };
}

/** Equation 2: a plane for each filter, with its response to each spectrum. */
export function responsesOf(
  { gridNm, planes }: LabelledLibrary,
  { filters, positions }: Candidates,
  optics: Optics,
  seed: number,
): Features {
  const normal = randomNormal.source(seededRandom(seed, 3))();
  const throughCamera = (): Features => {
    const matrix = Float64Array.from(
      filters.flatMap((filter) => channelWeights(filter, optics, gridNm, optics.toleranceNm * normal())),
    );
    return project(planes, { origin: new Float64Array(gridNm.length), matrix });
  };
  const cameras = positions
    ? [positions.map((at) => planes[at])]
    : Array.from({ length: optics.toleranceNm > 0 ? CAMERAS : 1 }, throughCamera);
  return filters.map((filter, at) => {
    const white =
      positions || optics.noise === 0
        ? 1
        : channelWeights(filter, optics, gridNm).reduce((sum, weight) => sum + weight);
    return cameras[0][at].map(
      (_, row) => cameras[row % cameras.length][at][row] + (optics.noise && optics.noise * white * normal()),
    );
  });
}
