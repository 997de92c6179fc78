import { writeArchive } from '#main/formats/archive';
import { writeWhole } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'project/pack',
  ({ path, files }: { path: string; files: [string, string][] }, progress) =>
    writeWhole(path, (temporary) => writeArchive(temporary, files, progress)),
  { lane: 'long', memory: { working: 40 * MB } },
);
