import { type Cut, cutCapture } from '#main/analysis/cut-captures';
import { writeCapture } from '#main/formats/captures/write-capture';
import type { SourceDescription } from '#main/model/raster';
import type { TargetShape } from '#main/model/target';
import { openSource } from '../../open-source';
import { defineTask } from '../../task';

interface Request {
  source: SourceDescription;
  targets: TargetShape[];
  captures: { cut: Cut; folder: string }[];
  look: Parameters<typeof cutCapture>[3];
}

export default defineTask('cut/write', async ({ source, targets, captures, look }: Request, progress) => {
  for (const [done, { cut, folder }] of captures.entries()) {
    progress(done / captures.length);
    await writeCapture(folder, await cutCapture(await openSource(source), targets, cut, look));
  }
});
