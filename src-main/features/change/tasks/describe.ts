import { type ChangeLook, describeChange } from '#main/analysis/change/describe-change';
import type { Light } from '#main/analysis/change/light';
import type { Mask } from '#main/raster/mask';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Dates } from '#main/shared/change/change';
import type { SourceDescription } from '#main/shared/raster';
import { openDates, readingDates } from '../open-dates';

interface Request {
  dates: Dates<SourceDescription>;
  masks: Mask[];
  level: number;
  light: Light;
}

export default defineTask(
  'change/describe',
  async ({ dates, masks, level, light }: Request, progress) => {
    const opened = await openDates(dates);
    const looks: ChangeLook[] = [];
    for (const mask of masks) {
      progress(looks.length / masks.length);
      looks.push(await describeChange(opened, mask, level, light));
    }
    return looks;
  },
  { lane: 'long', memory: ({ dates }) => readingDates(dates, 30 * MB) },
);
