import { join } from 'node:path';
import * as z from 'zod';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { NOTICE_FILE } from '#main/sample/notice';
import type { Project } from '#main/store/project';
import { bookmark } from '#main/store/settings';

/** One feature's part of the generated sample: the default export of its `sample.ts`. */
export interface SamplePart {
  /** Parts are made from the lowest up. */
  order: number;
  /** Writes its files below `folder`, and adds them to the project where there is one. */
  create(folder: string, project: Project | null, work: Work): Promise<void>;
}

const parts = import.meta.glob<SamplePart>('../features/*/sample.ts', { import: 'default' });
const NOTICE =
  'Everything in this folder is synthetic. Bandsight generated it, and none of it was measured.\n';

export const sampleIsComplete = bookmark('sampleComplete', z.boolean(), false);

export async function createSample(folder: string, project: Project | null, work: Work): Promise<void> {
  await writeWholeFile(join(folder, NOTICE_FILE), NOTICE);
  const loaded = await Promise.all(Object.values(parts).map((load) => load()));
  for (const [index, part] of loaded.sort((a, b) => a.order - b.order).entries()) {
    const stage = work.stage(index / loaded.length, (index + 1) / loaded.length);
    const create = (): Promise<void> => part.create(folder, project, stage);
    await (project ? project.history.given(create) : create());
  }
  if (project) sampleIsComplete.save(project, true);
}
