import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { withProjectFormulas } from '#main/project/scene-formulas';
import { idParam, sceneIds, validate, wholeNumber } from '#main/project/validate';
import { summariseByClass, visibilityCsv, visibilityGeoJson } from '#main/report/visibility-tables';
import { Work } from '#main/runtime/work';
import { describeIndices } from '#main/scenes/sources/indices';
import { readScene } from '#main/store/scenes';
import { saveSetting } from '#main/store/settings';
import {
  type MeasuredScene,
  measureScene,
  sceneRanges,
  visibilitySettings,
} from '../in-project/scene-visibility';
import { describeTviMap } from '../sources/tvi-map';

const range = z
  .tuple([z.number(), z.number()])
  .refine(([low, high]) => low < high, 'The low end must be below the high.');
const settings = z.object({ indices: z.boolean(), ranges: z.record(z.string(), range) });
const MAX_WINDOW_SIDE = 301;

export default function visibilityRoutes(engine: Engine) {
  function measureAll(ids: number[], signal: AbortSignal): Promise<MeasuredScene[]> {
    const { project } = engine;
    return new Work(engine.tasks, undefined, signal).map(ids, (id, work) => measureScene(project, id, work));
  }

  return new Hono()
    .get('/settings', (c) => c.json(visibilitySettings(engine.project)))
    .put('/settings', validate('json', settings), (c) => {
      saveSetting(engine.project, 'visibility', c.req.valid('json'));
      return c.json({});
    })
    .get('/scenes/:id', idParam, async (c) => {
      const { targets, visibility } = await measureScene(
        engine.project,
        c.req.valid('param').id,
        engine.previews,
      );
      return c.json({
        ...visibility,
        targets: visibility.targets.map((target, index) => ({ ...target, id: targets[index].id })),
      });
    })
    .get(
      '/scenes/:id/map',
      idParam,
      validate('query', z.object({ side: wholeNumber.min(1).max(MAX_WINDOW_SIDE) })),
      async (c) => {
        const scene = readScene(engine.project, c.req.valid('param').id);
        const ranges = await sceneRanges(engine.project, scene, engine.previews);
        const map = describeTviMap({
          source: describeIndices(withProjectFormulas(engine.project, scene.source)),
          ranges,
          ...c.req.valid('query'),
        });
        return c.json(await engine.layers.publish(map));
      },
    )
    .post('/summary', validate('json', z.object({ sceneIds })), async (c) =>
      c.json(summariseByClass(await measureAll(c.req.valid('json').sceneIds, c.req.raw.signal))),
    )
    .post(
      '/export',
      validate('json', z.object({ sceneIds, format: z.enum(['csv', 'geojson']) })),
      async (c) => {
        const { format, sceneIds: ids } = c.req.valid('json');
        const scenes = await measureAll(ids, c.req.raw.signal);
        return c.text(format === 'csv' ? visibilityCsv(scenes) : JSON.stringify(visibilityGeoJson(scenes)));
      },
    );
}
