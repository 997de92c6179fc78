import { prepareDesign } from '#main/analysis/sensor/design-problem';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { DesignSettings } from '#main/shared/sensor/sensor';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';

export default defineTask(
  'sensor/prepare',
  async ({ library, settings }: { library: SpectralLibrary; settings: DesignSettings }) =>
    prepareDesign(library, settings),
  { lane: 'long', memory: ({ library }) => ({ working: 40 * MB + 3 * library.values.byteLength }) },
);
