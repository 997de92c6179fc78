import { join, resolve } from 'node:path';
import type { SamplePart } from '#main/project/sample';
import { detectInClip } from './in-project/clips';
import { videoDetectSettings } from './settings';
import writeSkyClip from './tasks/sample-clip';

const video: SamplePart = {
  order: 80,
  async create(folder, project, work) {
    const path = resolve(join(folder, 'video', 'synthetic-sky.y4m'));
    await work.run(writeSkyClip, { path });
    if (project) await detectInClip(project, path, videoDetectSettings.parse({}), work);
  },
};

export default video;
