import { type Cut, cutCapture } from '#main/analysis/imagery/cut-captures';
import { writeCapture } from '#main/formats/captures/write-capture';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';

interface Request {
  source: SourceDescription;
  targets: TargetShape[];
  captures: { cut: Cut; folder: string }[];
  look: Parameters<typeof cutCapture>[3];
}

export default defineTask(
  'imagery/write-cuts',
  async ({ source, targets, captures, look }: Request, progress) => {
    for (const [done, { cut, folder }] of captures.entries()) {
      progress(done / captures.length);
      await writeCapture(folder, await cutCapture(await openSource(source), targets, cut, look));
    }
  },
  { lane: 'long', memory: ({ source, look }) => reading(source, 40 * MB + 200 * look.side ** 2) },
);
