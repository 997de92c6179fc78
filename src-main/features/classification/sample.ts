import { join } from 'node:path';
import { importImagery } from '#main/features/imagery/in-project/import-imagery';
import type { SamplePart } from '#main/project/sample';
import { COVER_COLOURS } from '#main/sample/training-regions';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import { listRegions } from '#main/store/training-regions';
import { recipeOfScene } from './in-project/class-maps';
import { editRegions } from './in-project/regions';
import writeOrthophoto from './tasks/sample-orthophoto';

const PLANS = { orthophoto: { side: 1024, east: 0 }, cube: { side: 256, east: 110, narrowBands: 48 } };

const orthophotos: SamplePart = {
  order: 5,
  async create(folder, project, work) {
    await work.map(Object.entries(PLANS), async ([name, plan], subwork) => {
      const path = join(folder, 'survey', `${name}.tif`);
      const regions = await subwork.run(writeOrthophoto, { path, plan });
      if (!project) return;
      const [id] = await importImagery(project, path, {}, subwork);
      if (listRegions(project, id).length > 0) return;
      editRegions(project, id, [], regions);
      recipeOfScene(project, id).save(project, { ...DEFAULT_RECIPE, colours: COVER_COLOURS });
    });
  },
};

export default orthophotos;
