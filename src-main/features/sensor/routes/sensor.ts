import { join } from 'node:path';
import { Hono } from 'hono';
import { z } from 'zod';
import { joinCollected } from '#main/analysis/sensor/scene-library';
import { fingerprint } from '#main/formats/fingerprint';
import type { Engine } from '#main/project/engine';
import { idParam, sceneIds, userName, validate } from '#main/project/validate';
import { designCsv } from '#main/report/design-sheet';
import { counted } from '#main/shared/wording';
import {
  addDesign,
  listDesigns,
  listLibraries,
  readDesign,
  readStoredLibrary,
  removeLibrary,
  saveLibrary,
} from '#main/store/libraries';
import { readScene } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import { designSensor } from '../design-sensor';
import { addSensorView } from '../in-project/sensor-preview';
import { apertureSettings, designSettings } from '../settings';
import collect from '../tasks/collect';
import readCurves from '../tasks/read-curves';
import readFromDisk from '../tasks/read-library';
import sheet from '../tasks/sheet';
import summarise from '../tasks/summarise';

const path = z.string().min(1);
const spectra = (count: number): string => counted(count, 'spectrum', 'spectra');

export default function sensorRoutes(engine: Engine) {
  return new Hono()
    .get('/libraries', (c) => c.json(listLibraries(engine.project)))
    .post('/libraries', validate('json', z.object({ path, labels: path.optional() })), async (c) => {
      await engine.leaveSample();
      const { project } = engine;
      return c.json(
        engine.jobs.start('library', 'Import a spectral library', async (work) => {
          const { library, warnings } = await work.run(readFromDisk, c.req.valid('json'));
          work.warn(warnings);
          saveLibrary(project, library);
          return `Imported ${spectra(library.names.length)}.`;
        }),
      );
    })
    .post(
      '/collect',
      validate('json', z.object({ name: userName, sceneIds, withRings: z.boolean() })),
      (c) => {
        const { project } = engine;
        const { name, withRings, sceneIds: ids } = c.req.valid('json');
        return c.json(
          engine.jobs.start('library', 'Collect spectra', async (work) => {
            const parts = await work.mapSound(ids, (id, subwork) =>
              subwork.run(collect, {
                withRings,
                scene: { source: readScene(project, id).source, targets: listTargets(project, id) },
              }),
            );
            const library = joinCollected(name, parts);
            saveLibrary(project, library);
            return `Collected ${spectra(library.names.length)}.`;
          }),
        );
      },
    )
    .get('/libraries/:id', idParam, validate('query', z.object({ field: z.string() })), async (c) =>
      c.json(
        await engine.tasks.run(summarise, {
          library: readStoredLibrary(engine.project, c.req.valid('param').id),
          field: c.req.valid('query').field || null,
        }),
      ),
    )
    .delete('/libraries/:id', idParam, (c) => {
      removeLibrary(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .post('/curves', validate('json', z.object({ path })), async (c) =>
      c.json(await engine.previews.run(readCurves, c.req.valid('json').path)),
    )
    .get('/libraries/:id/designs', idParam, (c) =>
      c.json(listDesigns(engine.project, c.req.valid('param').id)),
    )
    .post('/libraries/:id/designs', idParam, validate('json', designSettings), (c) => {
      const { project } = engine;
      const { id } = c.req.valid('param');
      const library = readStoredLibrary(project, id);
      return c.json(
        engine.jobs.start('sensor', `Design a sensor for ${library.name}`, async (work) => {
          const design = await designSensor(library, c.req.valid('json'), work);
          addDesign(project, id, design);
          return `Chose ${counted(design.channels.length, 'channel')}.`;
        }),
      );
    })
    .post('/designs/:id/pdf', idParam, validate('json', apertureSettings), async (c) => {
      const pdf = await engine.tasks.run(sheet, {
        design: readDesign(engine.project, c.req.valid('param').id),
        aperture: c.req.valid('json'),
      });
      return c.body(new Uint8Array(pdf), 200, { 'content-type': 'application/pdf' });
    })
    .get('/designs/:id/csv', idParam, (c) =>
      c.text(designCsv(readDesign(engine.project, c.req.valid('param').id))),
    )
    .post('/designs/:id/preview', idParam, validate('json', z.object({ sceneId: z.int() })), (c) => {
      const { project } = engine;
      const design = readDesign(project, c.req.valid('param').id);
      const scene = readScene(project, c.req.valid('json').sceneId);
      const file = join(project.resultsFolder, 'sensor-views', `${fingerprint([scene.source, design])}.tif`);
      return c.json(
        engine.jobs.start(
          'sensor-view',
          `Preview on ${scene.name}`,
          async (work) => `Added the scene “${await addSensorView(project, scene, design, file, work)}”.`,
        ),
      );
    });
}
