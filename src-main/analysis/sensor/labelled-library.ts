import { fingerprint } from '#main/formats/fingerprint';
import type { ClassLabels, Features } from '#main/learning/features';
import { InputError } from '#main/shared/input-error';
import { type LibrarySummary, labelKey, type SpectralLibrary } from '#main/shared/sensor/spectral-library';
import { counted } from '#main/shared/wording';
import { removeSteps, resample } from './resampling';

/** A library made ready for design: labelled, without duplicates or steps, and on an even grid. */
export interface LabelledLibrary {
  field: string;
  gridNm: number[];
  /** A plane for each wavelength, with a value for each spectrum. Gaps are bridged by straight lines. */
  planes: Features;
  /** At each wavelength, the share of the spectra that were measured there. */
  coverage: number[];
  classNames: string[];
  labels: ClassLabels;
  groups: number[] | null;
  warnings: string[];
}

const CLASS_FIELD = /^(class|label|category|material)([\s_]?name)?$/i;
const FROM_NAMES = 'name, less its number';
const PLOTTED_POINTS = 450;
export const DESIGN_FOLDS = 5;

function fieldsOf({ fields, names }: SpectralLibrary): Record<string, string[]> {
  return { ...fields, [FROM_NAMES]: names.map((name) => name.replace(/[\s_.#-]*\d+$/, '') || name) };
}

/** The field that was asked for; else one named as a class; else the finest whose classes can fill five folds. */
function chooseField(library: SpectralLibrary, asked: string | null): string {
  const fields = fieldsOf(library);
  const names = Object.keys(fields);
  if (asked !== null) {
    const found = names.find((name) => name.toLowerCase() === asked.trim().toLowerCase());
    if (!found)
      throw new InputError(
        `${library.name}: there is no field "${asked}". The fields are: ${names.join(', ')}.`,
      );
    return found;
  }
  const classCount = (name: string): number => new Set(fields[name].filter(Boolean)).size;
  const usable = names.filter(
    (name) => classCount(name) >= 2 && DESIGN_FOLDS * classCount(name) <= library.names.length,
  );
  return (
    names.find((name) => CLASS_FIELD.test(name)) ??
    usable.sort((a, b) => classCount(b) - classCount(a))[0] ??
    FROM_NAMES
  );
}

export function labelLibrary(library: SpectralLibrary, asked: string | null): LabelledLibrary {
  const { wavelengthsNm, values, bandNames } = library;
  const field = chooseField(library, asked);
  const spellings = new Map<string, string>();
  const texts = fieldsOf(library)[field].map(
    (text) => spellings.get(labelKey(text)) ?? (spellings.set(labelKey(text), text) && text),
  );
  const rowOf = (index: number): Float32Array =>
    values.subarray(index * wavelengthsNm.length, (index + 1) * wavelengthsNm.length);

  const labelled = [...texts.keys()].filter((index) => texts[index] !== '');
  const measured = labelled.filter((index) => rowOf(index).some((value) => !Number.isNaN(value)));
  const seen = new Set<string>();
  const kept = measured.filter(
    (index) => seen.size < seen.add(fingerprint([texts[index], rowOf(index)])).size,
  );
  if (kept.length === 0)
    throw new InputError(`${library.name}: no spectrum has both values and a label in "${field}".`);
  const rows = kept.map((index) => rowOf(index).slice());
  const steps = bandNames ? [] : removeSteps(wavelengthsNm, rows);

  const dropped: [number, string][] = [
    [texts.length - labelled.length, `with no label in "${field}"`],
    [labelled.length - measured.length, 'with no values'],
    [measured.length - kept.length, 'that repeat others'],
  ];
  const classNames = [...new Set(kept.map((index) => texts[index]))].sort();
  return {
    field,
    ...resample(wavelengthsNm, rows, bandNames !== null),
    classNames,
    labels: {
      classes: Int32Array.from(kept, (index) => classNames.indexOf(texts[index])),
      classCount: classNames.length,
    },
    groups: library.groups && kept.map((index) => library.groups?.[index] ?? 0),
    warnings: [
      ...dropped
        .filter(([count]) => count > 0)
        .map(([count, why]) => `Left out: ${counted(count, 'spectrum', 'spectra')} ${why}.`),
      ...(steps.length ? [`Detector steps were removed at ${steps.join(', ')} nm.`] : []),
    ],
  };
}

/** The positions in the grid that are plotted. */
export function plottedPoints({ gridNm }: LabelledLibrary): number[] {
  return [...gridNm.keys()].filter((at) => at % Math.ceil(gridNm.length / PLOTTED_POINTS) === 0);
}

export function summariseLibrary(library: SpectralLibrary, labelled: LabelledLibrary): LibrarySummary {
  const { field, gridNm, planes, coverage, classNames, labels, warnings } = labelled;
  const points = plottedPoints(labelled);
  const classes = classNames.map((name, label) => {
    const members = [...labels.classes.keys()].filter((row) => labels.classes[row] === label);
    const meanAt = (at: number): number =>
      Number((members.reduce((sum, row) => sum + planes[at][row], 0) / members.length).toPrecision(5));
    return {
      name,
      count: members.length,
      mean: points.map((at) => (coverage[at] < 0.5 ? null : meanAt(at))),
    };
  });
  const { bandNames } = library;
  return {
    field,
    fields: Object.keys(fieldsOf(library)),
    spectrumCount: labels.classes.length,
    wavelengthsNm: points.map((at) => gridNm[at]),
    bandNames,
    classes,
    warnings,
  };
}
