import { join } from 'node:path';
import { encodeBandFile } from '#main/formats/cameras/write-band-file';
import { writeWholeFile } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { renderRawCapture } from '#main/sample/card';
import type { CardPlan } from '#main/sample/card-plan';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'flights/sample-capture',
  async ({ folder, plan, index }: { folder: string; plan: CardPlan; index: number }) => {
    for (const [name, band] of renderRawCapture(plan, index))
      await writeWholeFile(join(folder, name), encodeBandFile(band));
  },
  { lane: 'long', memory: { working: 80 * MB, cached: 16 * MB } },
);
