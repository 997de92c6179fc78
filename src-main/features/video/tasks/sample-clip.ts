import { writeFile } from 'node:fs/promises';
import { encodeY4m } from '#main/formats/video/y4m';
import { writeWhole } from '#main/formats/write-whole';
import { defineTask } from '#main/runtime/task';
import { SKY_SIZE, skyFrames } from '#main/sample/sky-clip';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'video/sample-clip',
  ({ path }: { path: string }) =>
    writeWhole(path, (temporary) => writeFile(temporary, encodeY4m(SKY_SIZE, 30, skyFrames()))),
  { lane: 'long', memory: { working: 60 * MB } },
);
