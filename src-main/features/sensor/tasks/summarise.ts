import { labelLibrary, summariseLibrary } from '#main/analysis/sensor/labelled-library';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';

export default defineTask(
  'sensor/summarise',
  async ({ library, field }: { library: SpectralLibrary; field: string | null }) =>
    summariseLibrary(library, labelLibrary(library, field)),
  { lane: 'quick', memory: ({ library }) => ({ working: 20 * MB + 2 * library.values.byteLength }) },
);
