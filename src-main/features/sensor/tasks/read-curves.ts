import { readCurves } from '#main/formats/spectra/read-library';
import { defineTask } from '#main/runtime/task';
import { parsing } from '#main/scenes/source-needs';

export default defineTask('sensor/read-curves', readCurves, {
  lane: 'quick',
  memory: (path) => parsing(path),
});
