import { writeWholeFile } from '#main/formats/write-whole';
import { readOverview } from '#main/raster/histogram';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { MINIATURE_SIDE } from '../miniature-file';

export default defineTask(
  'flights/miniature',
  async ({ source, path }: { source: SourceDescription; path: string }) => {
    const opened = await openSource(source);
    const { planes } = await readOverview(opened, [...opened.info.bands.keys()], MINIATURE_SIDE);
    const bytes = planes.map((plane) => new Uint8Array(plane.buffer, plane.byteOffset, plane.byteLength));
    await writeWholeFile(path, Buffer.concat(bytes));
  },
  { lane: 'long', memory: ({ source }) => reading(source, 40 * MB) },
);
