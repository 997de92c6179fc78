import * as z from 'zod';
import type { DetectorSettings, SearchSettings } from '#main/shared/detection/detection';
import { DEFAULT_DETECTOR, DETECTORS, LARGEST_WINDOW } from '#main/shared/detection/detection';
import { bandsField, listOf, nameOf, numberIn, oneOf, wholeIn } from '#main/shared/fields';

const MOST_WAVELENGTHS = 20_000;
const MOST_VARIANTS = 12;

const windowSide = wholeIn('a window’s side', 1, LARGEST_WINDOW);
const methodField = oneOf('the detector', DETECTORS);

export const detectorSettings = z.object({
  method: methodField.default(DEFAULT_DETECTOR.method),
  bands: bandsField,
  size: z
    .object({ value: numberIn('the size sought', 0.01, 1e5), unit: z.enum(['m', 'px']) })
    .nullable()
    .default(null),
  windows: z
    .tuple([windowSide, windowSide], 'Expected two odd sides for the windows, as in 41,101.')
    .refine(
      ([inner, outer]) => inner < outer && inner % 2 === 1 && outer % 2 === 1,
      'Expected two odd sides for the windows, the inner first, as in 41,101.',
    )
    .default(DEFAULT_DETECTOR.windows),
  sought: z
    .union([
      z.object({ byBand: z.record(z.string(), z.number()) }),
      z.object({
        wavelengthsNm: listOf('the sought spectrum’s wavelengths', z.number(), 0, MOST_WAVELENGTHS),
        values: listOf('the sought spectrum’s values', z.number().nullable(), 0, MOST_WAVELENGTHS),
      }),
    ])
    .nullable()
    .default(null),
}) satisfies z.ZodType<DetectorSettings>;

export const searchSettings = detectorSettings.extend({
  advice: z.object({ modelId: z.int(), group: nameOf('the target group') }).optional(),
}) satisfies z.ZodType<SearchSettings>;

export const candidateLimits = z.object({
  top: wholeIn('the most candidates', 1, 20_000).optional(),
  threshold: numberIn('the threshold', -1e30, 1e30).optional(),
});

export const evaluatedMethods = listOf('the detectors to compare', methodField, 1, MOST_VARIANTS);
export const evaluatedVariants = listOf(
  'the detectors to compare',
  z.object({ label: nameOf('a detector’s name'), settings: searchSettings }),
  1,
  MOST_VARIANTS,
);
