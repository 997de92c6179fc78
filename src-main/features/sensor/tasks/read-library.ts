import { readLibrary } from '#main/formats/spectra/read-library';
import { defineTask } from '#main/runtime/task';

export default defineTask('sensor/read-library', ({ path, labels }: { path: string; labels?: string }) =>
  readLibrary(path, labels),
);
