import * as z from 'zod';
import { listOf, numberAbove, numberIn, oneOf, seedField, textIn, wholeIn } from '#main/shared/fields';
import type { Aperture } from '#main/shared/sensor/aperture-layout';
import type { DesignSettings } from '#main/shared/sensor/sensor';
import {
  CLASSIFIERS,
  DESIGN_METHODS,
  DETECTOR_MATERIALS,
  FILTER_KINDS,
  ILLUMINATIONS,
  MOST_CHANNELS,
  MOST_FILTERS,
} from '#main/shared/sensor/sensor';

const points = listOf('a curve’s points', z.number(), 2, 50_000);
const curve = z.object({ name: z.string(), wavelengthsNm: points, values: points });
const filterNames = (setting: string): z.ZodArray<z.ZodString> =>
  listOf(setting, textIn('a name', 0, 200), 0, MOST_FILTERS);

export const wavelengthField = (setting: string): z.ZodNumber => numberIn(`${setting}, in nm`, 100, 30_000);
const costField = numberIn('a filter’s cost', 0, 1e12);

export const catalogueFields = z.object({
  kind: oneOf('the kind of filter', FILTER_KINDS),
  fromNm: wavelengthField('the first filter'),
  toNm: wavelengthField('the last filter'),
  count: wholeIn('the number of filters', 1, MOST_FILTERS),
  widthNm: numberIn('the filters’ width, in nm', 1, 5000),
  own: listOf('your own filters', curve, 0, MOST_FILTERS),
  costs: z.record(z.string(), costField),
});

export const opticsFields = z.object({
  illumination: z.union([oneOf('the illumination', ILLUMINATIONS), curve]),
  detector: z.union([oneOf('the detector', DETECTOR_MATERIALS), curve]),
  blocked: z.boolean(),
  angleDeg: numberIn('the angle of incidence', 0, 60),
  whiteBalance: z.boolean(),
  noise: numberIn('the noise', 0, 1),
  toleranceNm: numberIn('the tolerance, in nm', 0, 50),
});

export const constraintFields = z.object({
  noOverlap: z.boolean(),
  required: filterNames('the required filters'),
  forbidden: filterNames('the forbidden filters'),
  costLimit: numberAbove('the cost limit', 0, 1e12).nullable(),
});

export const designSettings = z.object({
  field: z.string().nullable(),
  channels: wholeIn('the number of channels', 1, MOST_CHANNELS),
  method: oneOf('the method', DESIGN_METHODS),
  targets: filterNames('the classes to expose'),
  classifier: oneOf('the classifier', CLASSIFIERS),
  compareMethods: z.boolean(),
  catalogue: catalogueFields.refine(
    ({ fromNm, toNm, count }) => toNm - fromNm >= count - 1,
    'The first filter must be below the last, with at least 1 nm for each filter.',
  ),
  optics: opticsFields,
  constraints: constraintFields,
  seed: seedField,
}) satisfies z.ZodType<DesignSettings>;

const count = (setting: string): z.ZodNumber => wholeIn(setting, 1, 100_000);
const length = (setting: string): z.ZodNumber => numberAbove(setting, 0, 1e7);

export const apertureSettings = z.object({
  sensorWidth: count('the sensor’s width'),
  sensorHeight: count('the sensor’s height'),
  pixelPitchUm: length('the pixel pitch'),
  columns: count('the columns'),
  rows: count('the rows'),
  baffleMm: numberIn('the baffle', 0, 1e7),
  pupilMm: length('the pupil'),
  distanceMm: length('the distance'),
  fieldMm: length('the field'),
}) satisfies z.ZodType<Aperture>;
