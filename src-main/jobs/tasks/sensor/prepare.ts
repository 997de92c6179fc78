import { prepareDesign } from '#main/analysis/sensor-design/design-problem';
import type { DesignSettings } from '#main/model/sensor';
import type { SpectralLibrary } from '#main/model/spectral-library';
import { defineTask } from '../../task';

export default defineTask(
  'sensor/prepare',
  async ({ library, settings }: { library: SpectralLibrary; settings: DesignSettings }) =>
    prepareDesign(library, settings),
);
