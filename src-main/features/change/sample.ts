import { join } from 'node:path';
import type { SamplePart } from '#main/project/sample';
import type { Work } from '#main/runtime/work';
import { REVISIT } from '#main/sample/revisit';
import { DATES } from '#main/shared/change/change';
import writeDate from './tasks/sample-date';

export const REVISIT_SEED = 2;

/** Writes the two dates below `folder`, and gives their files. */
export function writeRevisit(folder: string, work: Work, seed: number = REVISIT_SEED): Promise<string[]> {
  return work.map([...DATES], async (date, subwork) => {
    const path = join(folder, REVISIT[date].path);
    await subwork.run(writeDate, { path, date, seed });
    return path;
  });
}

const revisit: SamplePart = {
  order: 10,
  async create(folder, project, work) {
    // In the app the Change screen offers them, so that the first start stays quick.
    if (!project) await writeRevisit(folder, work);
  },
};

export default revisit;
