import type { TaggedCapture } from '#main/analysis/placement/shots';
import { readPoseTags } from '#main/formats/cameras/pose-tags';
import { JPEG_FILE } from '#main/formats/cameras/read-tags';
import { openRasterFile } from '#main/formats/raster-file';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { isThermal } from '#main/shared/band';
import { findBand } from '#main/shared/band-names';
import { MB } from '#main/shared/bytes';
import { storedSize } from '#main/shared/imagery/orientation';
import type { SourceDescription } from '#main/shared/raster';
import { bandsOfFiles } from '../band-files';

/** The tags of the band that a capture is matched by. Null for a scene whose own file places it, or can have no tags. */
export default defineTask(
  'placement/tags',
  async (stored: SourceDescription<'files'>): Promise<TaggedCapture | null> => {
    const { info } = await openSource(stored);
    if (info.transform) return null;
    const { files } = stored.settings;
    const green = findBand(info.bands, 'green');
    const band =
      green >= 0
        ? green
        : Math.max(
            0,
            info.bands.findIndex((one) => !isThermal(one)),
          );
    const { path } = files[Math.max(0, bandsOfFiles(files.length, info.bands).indexOf(band))];
    if (!JPEG_FILE.test(path) && !TIFF_FILE.test(path)) return null;
    return { ...(await readPoseTags(path, storedSize((await openRasterFile(path)).info))), band };
  },
  { lane: 'quick', memory: { working: 16 * MB } },
);
