import { Hono } from 'hono';
import { z } from 'zod';
import type { Engine } from '#main/project/engine';
import { refuseProjectFile } from '#main/project/project-files';
import { remember } from '#main/project/remember';
import { withProjectFormulas } from '#main/project/scene-formulas';
import { idParam, userName, validate } from '#main/project/validate';
import { Work } from '#main/runtime/work';
import { describeWarped, unwarped } from '#main/scenes/sources/warped';
import align from '#main/scenes/tasks/align';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import { MOTIONS, type Motion } from '#main/shared/imagery/alignment';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { listFormulas } from '#main/store/formulas';
import { readScene, updateScene } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import { cutScenes } from '../cut-scenes';
import { describeCalc } from '../sources/calc';

const path = z.string().min(1);
const motion = z.enum(MOTIONS).optional();
const cut = z.object({
  path,
  side: z.int().min(16).max(4096),
  stride: z.int().min(1).max(4096),
  rotate: z.boolean(),
});

export default function sceneToolRoutes(engine: Engine) {
  function alignmentOf(sceneId: number, kind?: Motion) {
    const request = { source: unwarped(readScene(engine.project, sceneId).source), motion: kind };
    return remember(engine.project, { sceneId, kind: 'alignment', inputs: request }, () =>
      new Work(engine.tasks).run(align, request),
    );
  }

  return new Hono()
    .get('/:id/alignment', idParam, validate('query', z.object({ motion })), async (c) => {
      const { id, source } = readScene(engine.project, c.req.valid('param').id);
      return c.json({
        ...(await alignmentOf(id, c.req.valid('query').motion)),
        isCorrected: source.kind === 'warped',
      });
    })
    .put(
      '/:id/alignment',
      idParam,
      validate('json', z.object({ isCorrected: z.boolean(), motion })),
      async (c) => {
        const scene = readScene(engine.project, c.req.valid('param').id);
        const wanted = c.req.valid('json');
        const stored = unwarped(scene.source);
        const source = wanted.isCorrected
          ? describeWarped({ source: stored, warps: (await alignmentOf(scene.id, wanted.motion)).warps })
          : stored;
        updateScene(engine.project, { ...scene, source, info: await engine.previews.run(readInfo, source) });
        return c.json({});
      },
    )
    .post('/:id/cut', idParam, validate('json', cut), (c) => {
      const scene = readScene(engine.project, c.req.valid('param').id);
      const { path: out, ...settings } = c.req.valid('json');
      const targets = listTargets(engine.project, scene.id);
      return c.json(
        engine.jobs.start(
          'cut',
          `Cut ${scene.name}`,
          async (work) =>
            `Wrote ${counted(await cutScenes([{ ...scene, targets }], out, settings, work), 'capture')} to ${out}`,
        ),
      );
    })
    .post('/:id/formula', idParam, validate('json', z.object({ name: userName, path })), (c) => {
      const { name, path: out } = c.req.valid('json');
      refuseProjectFile(engine.project, out);
      const formula = listFormulas(engine.project).find((one) => one.name === name);
      if (!formula) throw new InputError(`There is no formula called ${name}.`);
      const source = withProjectFormulas(
        engine.project,
        readScene(engine.project, c.req.valid('param').id).source,
      );
      return c.json(
        engine.jobs.start('calc', `Save ${name}`, async (work) => {
          await writeRaster(describeCalc(source, formula), out, { overviews: 'mean' }, work);
          return `Wrote ${out}`;
        }),
      );
    });
}
