import * as z from 'zod';
import { wholeIn } from '#main/shared/fields';
import type { VisibilitySettings } from '#main/shared/visibility/visibility';
import { DEFAULT_VISIBILITY } from '#main/shared/visibility/visibility';

export const valueRange = z
  .tuple([z.number(), z.number()])
  .refine(
    ([low, high]) => low < high && Number.isFinite(high - low),
    'The low end of a range must be below the high.',
  );

export const visibilitySettings = z.object({
  indices: z.boolean().default(DEFAULT_VISIBILITY.indices),
  ranges: z.record(z.string(), valueRange).default(DEFAULT_VISIBILITY.ranges),
}) satisfies z.ZodType<VisibilitySettings>;

/** The size sought in a TVI map, px. */
export const mapSide = wholeIn('the size sought', 1, 301);
