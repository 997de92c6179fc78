import * as z from 'zod';
import { textIn } from '#main/shared/fields';
import type { ReportDetails } from '#main/shared/reports/report';
import { DEFAULT_DETAILS, DETAIL_LIMITS } from '#main/shared/reports/report';

export const reportSettings = z.object({
  title: textIn('the title', 1, DETAIL_LIMITS.title).default(DEFAULT_DETAILS.title),
  author: textIn('the author', 0, DETAIL_LIMITS.author).default(DEFAULT_DETAILS.author),
  banner: textIn('the banner', 0, DETAIL_LIMITS.banner).default(DEFAULT_DETAILS.banner),
}) satisfies z.ZodType<ReportDetails>;
