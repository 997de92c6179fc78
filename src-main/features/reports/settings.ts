import * as z from 'zod';
import { oneOf, textIn } from '#main/shared/fields';
import { EVERY_OBSERVER, OBSERVERS } from '#main/shared/grading/grade';
import type { ReportSettings } from '#main/shared/reports/report';
import { DEFAULT_DETAILS, DETAIL_LIMITS } from '#main/shared/reports/report';

export const reportSettings = z.object({
  title: textIn('the title', 1, DETAIL_LIMITS.title).default(DEFAULT_DETAILS.title),
  author: textIn('the author', 0, DETAIL_LIMITS.author).default(DEFAULT_DETAILS.author),
  banner: textIn('the banner', 0, DETAIL_LIMITS.banner).default(DEFAULT_DETAILS.banner),
  observers: z
    .array(oneOf('an observer', OBSERVERS))
    .min(1, 'A report needs at least one observer.')
    .transform((chosen) => EVERY_OBSERVER.filter((observer) => chosen.includes(observer)))
    .default(EVERY_OBSERVER),
  charts: z.boolean().default(false),
}) satisfies z.ZodType<ReportSettings>;
