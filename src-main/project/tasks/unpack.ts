import { extractArchive } from '#main/formats/archive';
import { defineTask } from '#main/runtime/task';

export default defineTask('project/unpack', ({ path, folder }: { path: string; folder: string }, progress) =>
  extractArchive(path, folder, progress),
);
