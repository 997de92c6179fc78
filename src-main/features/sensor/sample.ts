import { join } from 'node:path';
import type { SamplePart } from '#main/project/sample';
import { saveLibrary } from '#main/store/libraries';
import readLibrary from './tasks/read-library';
import writeSpectra from './tasks/sample-spectra';

const spectra: SamplePart = {
  order: 6,
  async create(folder, project, work) {
    const path = join(folder, 'spectra', 'synthetic materials.csv');
    await work.run(writeSpectra, path);
    if (project) saveLibrary(project, (await work.run(readLibrary, { path })).library);
  },
};

export default spectra;
