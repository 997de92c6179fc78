import { readCurves } from '#main/formats/spectra/read-library';
import { defineTask } from '#main/runtime/task';

export default defineTask('sensor/read-curves', readCurves);
