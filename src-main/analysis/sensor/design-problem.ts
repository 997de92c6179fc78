import { allRows, type Features } from '#main/learning/features';
import { folds, type Split, shuffled } from '#main/learning/splits';
import { InputError } from '#main/shared/input-error';
import { seededRandom } from '#main/shared/random';
import type { DesignSettings, SensorDesign } from '#main/shared/sensor/sensor';
import { type LibrarySummary, labelKey, type SpectralLibrary } from '#main/shared/sensor/spectral-library';
import { counted } from '#main/shared/wording';
import { rulesFor } from './constraints';
import {
  DESIGN_FOLDS,
  type LabelledLibrary,
  labelLibrary,
  plottedPoints,
  summariseLibrary,
} from './labelled-library';
import { candidateFilters, responsesOf } from './responses';
import type { DesignProblem } from './selection';
import { lightTimesSensitivity, transmission } from './sensor-model';

/** An SVM's time and memory grow with the square of its samples. */
const MOST_JUDGED = 4000;

export interface PreparedDesign {
  problem: DesignProblem;
  filters: SensorDesign['channels'];
  /** The responses with the higher orders the other way, blocked or not; null unless the filters have any. */
  otherBlocking: Features | null;
  /** Empty where the library is too small. */
  splits: Split[];
  library: LibrarySummary;
  warnings: string[];
}

/** The classes that have one region. Its pixels are too alike for some to test what others have taught. */
function loneClasses({ groups, labels, classNames }: LabelledLibrary): number[] {
  return [...classNames.keys()].filter(
    (label) => new Set(groups?.filter((_, row) => labels.classes[row] === label)).size === 1,
  );
}

/** The search for channels holds groups out whole, unless that would leave a class that is never trained on. */
function usableGroups({ groups, labels }: LabelledLibrary, lone: number[]): number[] | null {
  return groups?.map((group, row) => (lone.includes(labels.classes[row]) ? -1 - row : group)) ?? null;
}

function crossValidation(
  { labels, groups, seed }: DesignProblem,
  { classes }: LibrarySummary,
  lone: number[],
  warnings: string[],
): Split[] {
  const small = classes.filter(({ count }) => count < DESIGN_FOLDS);
  if (small.length)
    warnings.push(
      `Too few spectra for five folds: ${small.map(({ name, count }) => `${name} (${count})`).join(', ')}.`,
    );
  if (lone.length)
    warnings.push(
      `Only one region is marked as ${lone.map((label) => classes[label].name).join(', ')}, so accuracy is not tested there. Mark another.`,
    );
  if (classes.filter(({ count }, label) => count > 1 && !lone.includes(label)).length < 2) {
    warnings.push(
      `Accuracy is not estimated: that needs two classes with two ${groups ? 'regions' : 'spectra'} each.`,
    );
    return [];
  }
  const random = seededRandom(seed, 2);
  const all = allRows(labels.classes.length);
  if (all.length > MOST_JUDGED)
    warnings.push(
      `Accuracy is estimated on ${counted(MOST_JUDGED, 'spectrum', 'spectra')}, drawn at random.`,
    );
  const judged =
    all.length > MOST_JUDGED ? Int32Array.from(shuffled([...all], random).slice(0, MOST_JUDGED)).sort() : all;
  const untested = judged.filter((row) => lone.includes(labels.classes[row]));
  const rows = judged.filter((row) => !lone.includes(labels.classes[row]));
  const options = {
    strata: rows.map((row) => labels.classes[row]),
    groups: groups ? rows.map((row) => groups[row]) : undefined,
  };
  return folds(rows.length, DESIGN_FOLDS, random, options).map(({ train, test }) => ({
    train: Int32Array.of(...train.map((at) => rows[at]), ...untested),
    test: test.map((at) => rows[at]),
  }));
}

/** Simulates every usable filter on a library, and checks that the design can be met. */
export function prepareDesign(source: SpectralLibrary, settings: DesignSettings): PreparedDesign {
  const { optics, seed, classifier } = settings;
  const labelled = labelLibrary(source, settings.field);
  const { classNames, labels, gridNm } = labelled;
  if (classNames.length < 2)
    throw new InputError(
      `${source.name}: every spectrum is "${classNames[0]}" in "${labelled.field}", and a design needs two classes.`,
    );
  const candidates = candidateFilters(labelled, source.bandNames, settings);
  const warnings = [...labelled.warnings, ...candidates.warnings];
  const targets = settings.targets.map((name) => {
    const label = classNames.findIndex((known) => labelKey(known) === labelKey(name));
    if (label < 0)
      throw new InputError(
        `${source.name}: there is no class "${name}". The classes are: ${classNames.join(', ')}.`,
      );
    return label;
  });
  if (candidates.filters.length === 0)
    throw new InputError(`No filter is usable. ${candidates.warnings.join(' ')}`);
  const rules = rulesFor(candidates.filters, settings.channels, settings.constraints);
  const lone = loneClasses(labelled);
  const problem = {
    responses: responsesOf(labelled, candidates, optics, seed),
    labels,
    groups: usableGroups(labelled, lone),
    rules,
    targets,
    classifier,
    seed,
  };
  const library = summariseLibrary(source, labelled);
  const points = plottedPoints(labelled);
  return {
    problem,
    filters: candidates.filters.map((filter, at) => ({
      ...filter,
      passband: points.map((point) =>
        candidates.positions
          ? Number(point === candidates.positions[at])
          : Number(
              (
                transmission(filter, optics, gridNm[point]) * lightTimesSensitivity(optics, gridNm[point])
              ).toFixed(4),
            ),
      ),
    })),
    otherBlocking:
      candidates.filters[0].shape === 'metal'
        ? responsesOf(labelled, candidates, { ...optics, blocked: !optics.blocked }, seed)
        : null,
    splits: crossValidation(problem, library, lone, warnings),
    library,
    warnings,
  };
}
