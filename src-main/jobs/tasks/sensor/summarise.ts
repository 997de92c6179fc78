import { labelLibrary, summariseLibrary } from '#main/analysis/sensor-design/labelled-library';
import type { SpectralLibrary } from '#main/model/spectral-library';
import { defineTask } from '../../task';

export default defineTask(
  'sensor/summarise',
  async ({ library, field }: { library: SpectralLibrary; field: string | null }) =>
    summariseLibrary(library, labelLibrary(library, field)),
);
