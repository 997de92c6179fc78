import { z } from 'zod';
import type { Aperture } from '#main/shared/sensor/aperture-layout';
import {
  CLASSIFIERS,
  DETECTOR_MATERIALS,
  type DesignSettings,
  FILTER_KINDS,
  ILLUMINATIONS,
  MOST_CHANNELS,
  MOST_FILTERS,
  SELECTION_METHODS,
} from '#main/shared/sensor/sensor';

const keyOf = <Key extends string>(names: Record<Key, string>): z.ZodEnum<{ [Name in Key]: Name }> =>
  z.enum(Object.keys(names) as Key[]) as z.ZodEnum<{ [Name in Key]: Name }>;
const numbers = z.array(z.number()).min(2).max(50_000);
const curve = z.object({ name: z.string(), wavelengthsNm: numbers, values: numbers });
const nanometres = z.number().min(100).max(30_000);
const names = z.array(z.string().max(200)).max(MOST_FILTERS);

/** What the screen and the command line both accept. */
export const designSettings: z.ZodType<DesignSettings, DesignSettings> = z.object({
  field: z.string().nullable(),
  channels: z.int().min(1).max(MOST_CHANNELS),
  method: keyOf(SELECTION_METHODS),
  targets: names,
  classifier: keyOf(CLASSIFIERS),
  compareMethods: z.boolean(),
  catalogue: z
    .object({
      kind: keyOf(FILTER_KINDS),
      fromNm: nanometres,
      toNm: nanometres,
      count: z.int().min(1).max(MOST_FILTERS),
      widthNm: z.number().min(1).max(5000),
      own: z.array(curve).max(MOST_FILTERS),
      costs: z.record(z.string(), z.number().min(0)),
    })
    .refine(
      ({ fromNm, toNm, count }) => toNm - fromNm >= count - 1,
      'The filters’ centres must ascend, at least 1 nm apart.',
    ),
  optics: z.object({
    illumination: z.union([keyOf(ILLUMINATIONS), curve]),
    detector: z.union([keyOf(DETECTOR_MATERIALS), curve]),
    blocked: z.boolean(),
    angleDeg: z.number().min(0).max(60),
    whiteBalance: z.boolean(),
    noise: z.number().min(0).max(1),
    toleranceNm: z.number().min(0).max(50),
  }),
  constraints: z.object({
    noOverlap: z.boolean(),
    required: names,
    forbidden: names,
    costLimit: z.number().positive().nullable(),
  }),
  seed: z.int().min(0),
});

const count = z.int().min(1).max(100_000);
const length = z.number().positive().max(1e7);

export const apertureSettings: z.ZodType<Aperture, Aperture> = z.object({
  sensorWidth: count,
  sensorHeight: count,
  pixelPitchUm: length,
  columns: count,
  rows: count,
  baffleMm: z.number().min(0),
  pupilMm: length,
  distanceMm: length,
  fieldMm: length,
});
