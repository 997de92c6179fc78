import { type ArchiveEntry, writeArchive } from '#main/formats/archive';
import { writeWhole } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'project/pack',
  ({ path, files }: { path: string; files: ArchiveEntry[] }, progress) =>
    writeWhole(path, (temporary) => writeArchive(temporary, files, progress)),
  {
    lane: 'long',
    memory: ({ files }) => ({ working: files.reduce((sum, [, source]) => sum + source.length, 40 * MB) }),
  },
);
