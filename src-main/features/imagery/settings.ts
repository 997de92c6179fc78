import * as z from 'zod';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import type { CutSettings } from '#main/analysis/imagery/cut-captures';
import { BAND_UNITS } from '#main/shared/band';
import { expecting, listOf, nameOf, numberAbove, oneOf, textIn, wholeIn } from '#main/shared/fields';
import { MOTIONS } from '#main/shared/imagery/alignment';
import { LIGHTS } from '#main/shared/imagery/calibration';
import type { Formula } from '#main/shared/imagery/formula';
import { LONGEST_EXPRESSION, MOST_FORMULAS } from '#main/shared/imagery/formula';
import type { BandDetails } from '#main/shared/imagery/sensor-presets';

export const formulaSettings = z.object({
  name: nameOf('the formula’s name'),
  expression: textIn('the formula', 1, LONGEST_EXPRESSION),
}) satisfies z.ZodType<Formula>;

export const formulaList = listOf('the formulas', formulaSettings, 0, MOST_FORMULAS).refine(
  (list) => new Set(list.map(({ name }) => name)).size === list.length,
  'Two formulas have the same name.',
);

export const alignSettings = z.object({
  motion: oneOf('the motion', MOTIONS).optional(),
  reference: nameOf('the reference band').optional(),
}) satisfies z.ZodType<AlignOptions>;

export const cutFields = z.object({
  side: wholeIn('a capture’s side', 16, 4096).default(512),
  stride: wholeIn('the step between windows', 1, 4096).optional(),
  rotate: z.boolean().default(false),
});

export const cutSettings = cutFields.transform(
  ({ side, stride = side >> 1, rotate }): CutSettings => ({ side, stride, rotate }),
);

const nanometres = (setting: string): z.ZodNullable<z.ZodNumber> =>
  z.number().positive(expecting('nanometres above 0', setting)).nullable();

export const bandDetails = z.object({
  name: nameOf('a band’s name'),
  wavelengthNm: nanometres('a band’s wavelength'),
  widthNm: nanometres('a band’s width'),
  unit: oneOf('a band’s unit', BAND_UNITS),
  bad: z.boolean(),
}) satisfies z.ZodType<BandDetails>;

export const bandTableField = z.array(bandDetails);

export const noDataSettings = z.object({ fill: z.number(expecting('a number', 'no-data')).nullable() });

export const lightSettings = z.object({ light: oneOf('the light', LIGHTS).nullable() });

export const albedoSettings = z.object({ albedos: z.record(z.string(), numberAbove('an albedo', 0, 1)) });
