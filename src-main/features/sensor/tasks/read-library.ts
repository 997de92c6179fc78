import { readLibrary } from '#main/formats/spectra/read-library';
import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';

export default defineTask(
  'sensor/read-library',
  ({ path, labels }: { path: string; labels?: string }) => readLibrary(path, labels),
  { lane: 'quick', memory: ({ path, labels }) => parsing(path, labels) },
);
