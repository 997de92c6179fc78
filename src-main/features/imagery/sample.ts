import { join } from 'node:path';
import { writeDatasetFiles } from '#main/formats/captures/write-capture';
import type { SamplePart } from '#main/project/sample';
import { SAMPLE_GSD, sampleCaptures } from '#main/sample/flights';
import { TARGET_KINDS } from '#main/sample/targets';
import find from '#main/scenes/tasks/find';
import { importScenes } from './in-project/import-imagery';
import writeCapture from './tasks/sample-capture';

const flights: SamplePart = {
  order: 0,
  async create(folder, project, work) {
    const dataset = join(folder, 'flights');
    await writeDatasetFiles(
      dataset,
      Object.fromEntries(TARGET_KINDS.map((kind) => [kind.name, kind.label])),
      SAMPLE_GSD,
    );
    // Each capture is imported as soon as it is written, so that the first is on screen at once.
    await work.map(sampleCaptures(), async (plan, subwork) => {
      const imagery = join(dataset, plan.path);
      await subwork.run(writeCapture, { folder: imagery, plan });
      if (!project) return;
      const { scenes } = await subwork.run(find, { imagery });
      await importScenes(project, [{ ...scenes[0], name: plan.path }], 'the sample', subwork);
    });
  },
};

export default flights;
