import * as z from 'zod';
import { oneOf } from '#main/shared/fields';
import { FINDINGS_FORMATS, FINDINGS_SCOPES } from '#main/shared/findings/findings';

export const exportSettings = z.object({
  format: oneOf('the format', FINDINGS_FORMATS),
  scope: oneOf('what to export', FINDINGS_SCOPES).default('confirmed'),
});

export const decisionSettings = z.object({ decision: oneOf('the decision', ['taken', 'overruled']) });
