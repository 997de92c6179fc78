import { extractArchive } from '#main/formats/archive';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import { DATABASE_FILE } from '#main/shared/project-naming';

export default defineTask(
  'project/unpack',
  ({ path, folder }: { path: string; folder: string }, progress) =>
    extractArchive(path, folder, DATABASE_FILE, progress),
  { lane: 'long', memory: { working: 40 * MB } },
);
