import * as z from 'zod';
import { detectorSettings } from '#main/features/detection/settings';
import { CHANGE_METHODS, type ChangeSettings, type Pair } from '#main/shared/change/change';
import { numberIn, oneOf } from '#main/shared/fields';

export const changeSettings = z.object({
  method: oneOf('the method', CHANGE_METHODS).default('default'),
  size: detectorSettings.shape.size,
  registered: z.boolean().default(false),
}) satisfies z.ZodType<ChangeSettings>;

export const changeThreshold = numberIn('the threshold', 1, 1e6);

const side = z.object({ flightId: z.int(), sceneId: z.int().nullable().default(null) });
export const pairField = z.object({ before: side, after: side }) satisfies z.ZodType<Pair>;
