import { join } from 'node:path';
import { saveLibrary } from '#main/store/libraries';
import type { SamplePart } from '../sample';
import writeSpectra from '../tasks/sample/spectra';
import readLibrary from '../tasks/sensor/read-library';

const spectra: SamplePart = {
  order: 5,
  async create(folder, project, work) {
    const path = join(folder, 'spectra', 'synthetic materials.csv');
    await work.run(writeSpectra, path);
    if (project) saveLibrary(project, (await work.run(readLibrary, { path })).library);
  },
};

export default spectra;
