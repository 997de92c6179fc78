import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';
import { readFindings } from '../read-findings';

export default defineTask('findings/read', ({ path }: { path: string }) => readFindings(path), {
  lane: 'long',
  memory: ({ path }) => parsing(path),
});
