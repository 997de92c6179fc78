import type { Excerpt } from '#main/raster/excerpts';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf, intersect, type Window, wholeWindow } from '#main/shared/window';

/** The parts of some windows that lie in the scene. */
export default defineTask(
  'classification/excerpts',
  async ({ source, windows }: { source: SourceDescription; windows: Window[] }, progress) => {
    const scene = await openSource(source);
    const excerpts: Excerpt[] = [];
    for (const [done, wanted] of windows.entries()) {
      progress(done / windows.length);
      const window = intersect(wanted, wholeWindow(scene.info));
      if (areaOf(window) > 0)
        excerpts.push({ window, planes: await scene.read(window, 0, [...scene.info.bands.keys()]) });
    }
    return excerpts;
  },
  { lane: 'long', memory: ({ source }) => reading(source, 40 * MB) },
);
