import { Hono } from 'hono';
import * as z from 'zod';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import type { Engine } from '#main/project/engine';
import { idParam, pathBody, sceneIds, validate } from '#main/project/validate';
import { designCsv } from '#main/report/design-sheet';
import { nameOf, pathField } from '#main/shared/fields';
import { PAPER_APERTURE } from '#main/shared/sensor/aperture-layout';
import { counted } from '#main/shared/wording';
import {
  addDesign,
  listDesigns,
  listLibraries,
  readDesign,
  readStoredLibrary,
  removeDesign,
  removeLibrary,
  saveAperture,
  saveLibrary,
} from '#main/store/libraries';
import { readScene } from '#main/store/scenes';
import { drawDesignSheet } from '../design-outputs';
import { designSensor } from '../design-sensor';
import { addSensorView, isSimulated } from '../in-project/sensor-preview';
import { collectLibrary, librarySummary, readCurveFile, readLibraryFile } from '../libraries';
import { apertureSettings, designSettings } from '../settings';

const designRequest = designSettings.extend({ aperture: apertureSettings.optional() });

const spectra = (count: number): string => counted(count, 'spectrum', 'spectra');

export default function sensorRoutes(engine: Engine) {
  return new Hono()
    .get('/libraries', (c) => c.json(listLibraries(engine.project)))
    .post(
      '/libraries',
      validate('json', z.object({ path: pathField, labels: pathField.optional() })),
      async (c) => {
        await engine.leaveSample();
        const { project } = engine;
        return c.json(
          engine.jobs.start('library', 'Import a spectral library', async (work) => {
            const { path, labels } = c.req.valid('json');
            const { library } = await readLibraryFile(path, labels, work);
            saveLibrary(project, library);
            return `Imported ${spectra(library.names.length)}.`;
          }),
        );
      },
    )
    .post(
      '/collect',
      validate('json', z.object({ name: nameOf('the library’s name'), sceneIds, withRings: z.boolean() })),
      (c) => {
        const { project } = engine;
        const { name, withRings, sceneIds: ids } = c.req.valid('json');
        return c.json(
          engine.jobs.start('library', 'Collect spectra', async (work) => {
            const flown = ids.filter((id) => !isSimulated(readScene(project, id)));
            const library = await collectLibrary(
              name,
              await work.stage(0, 0).map(flown, (id, subwork) => markedScene(project, id, subwork)),
              withRings,
              work,
            );
            saveLibrary(project, library);
            return `Collected ${spectra(library.names.length)}.`;
          }),
        );
      },
    )
    .get('/libraries/:id', idParam, validate('query', z.object({ field: z.string() })), async (c) => {
      const library = readStoredLibrary(engine.project, c.req.valid('param').id);
      return c.json(await librarySummary(library, c.req.valid('query').field || null, engine.work));
    })
    .delete('/libraries/:id', idParam, (c) => {
      removeLibrary(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .post('/curves', pathBody, async (c) =>
      c.json(await readCurveFile(c.req.valid('json').path, engine.work)),
    )
    .get('/libraries/:id/designs', idParam, (c) =>
      c.json(listDesigns(engine.project, c.req.valid('param').id)),
    )
    .post('/libraries/:id/designs', idParam, validate('json', designRequest), (c) => {
      const { project } = engine;
      const { id } = c.req.valid('param');
      const library = readStoredLibrary(project, id);
      return c.json(
        engine.jobs.start('sensor', `Design a sensor for ${library.name}`, async (work) => {
          const { aperture, ...settings } = c.req.valid('json');
          const design = await designSensor(library, settings, work);
          addDesign(project, id, { ...design, aperture });
          return `Chose ${counted(design.channels.length, 'channel')}.`;
        }),
      );
    })
    .patch('/designs/:id/aperture', idParam, validate('json', apertureSettings.partial()), (c) => {
      saveAperture(engine.project, c.req.valid('param').id, c.req.valid('json'));
      return c.json({});
    })
    .delete('/designs/:id', idParam, (c) => {
      removeDesign(engine.project, c.req.valid('param').id);
      return c.json({});
    })
    .get('/designs/:id/pdf', idParam, async (c) => {
      const design = readDesign(engine.project, c.req.valid('param').id);
      const pdf = await drawDesignSheet(design, design.aperture ?? PAPER_APERTURE, engine.work);
      return c.body(new Uint8Array(pdf), 200, { 'content-type': 'application/pdf' });
    })
    .get('/designs/:id/csv', idParam, (c) =>
      c.text(designCsv(readDesign(engine.project, c.req.valid('param').id))),
    )
    .post('/designs/:id/preview', idParam, validate('json', z.object({ sceneId: z.int() })), (c) => {
      const { project } = engine;
      const design = readDesign(project, c.req.valid('param').id);
      const scene = readScene(project, c.req.valid('json').sceneId);
      return c.json(
        engine.jobs.start(
          'sensor-view',
          `Preview on ${scene.name}`,
          async (work) => `Added the scene “${await addSensorView(project, scene.id, design, work)}”.`,
        ),
      );
    });
}
