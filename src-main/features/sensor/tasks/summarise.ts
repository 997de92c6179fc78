import { labelLibrary, summariseLibrary } from '#main/analysis/sensor/labelled-library';
import { defineTask } from '#main/runtime/task';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';

export default defineTask(
  'sensor/summarise',
  async ({ library, field }: { library: SpectralLibrary; field: string | null }) =>
    summariseLibrary(library, labelLibrary(library, field)),
);
