import { writeArchive } from '#main/formats/archive';
import { writeWhole } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';

export default defineTask(
  'project/pack',
  ({ path, files }: { path: string; files: [string, string][] }, progress) =>
    writeWhole(path, (temporary) => writeArchive(temporary, files, progress)),
);
