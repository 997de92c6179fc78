import { Hono } from 'hono';
import { z } from 'zod';
import { measureScene } from '#main/features/visibility/in-project/scene-visibility';
import type { Engine } from '#main/project/engine';
import { refuseProjectFile } from '#main/project/project-files';
import { idParam, outline, point, userName, validate } from '#main/project/validate';
import { encodeFeatures, VECTOR_FORMATS } from '#main/raster/write-features';
import { visibilityFeatures } from '#main/report/visibility-tables';
import { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import { InputError } from '#main/shared/input-error';
import { ensureClass, listClasses } from '#main/store/classes';
import { atomically } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listTargets, removeTargets, saveTarget } from '#main/store/targets';
import grow from '../tasks/grow';
import readTargets from '../tasks/read';

const target = z.object({ id: z.int().optional(), className: userName, note: z.string().max(5000), outline });
const path = z.object({ path: z.string().min(1) });

/** Marking a scene, whose id is `:id`. */
export default function targetRoutes(engine: Engine) {
  const sceneOf = ({ id }: { id: number }): ReturnType<typeof readScene> => readScene(engine.project, id);
  return new Hono()
    .post(
      '/:id',
      idParam,
      validate('json', z.object({ remove: z.array(z.int()), save: z.array(target) })),
      (c) => {
        const { project } = engine;
        const { id } = sceneOf(c.req.valid('param'));
        const { remove, save } = c.req.valid('json');
        return c.json(
          atomically(project, () => {
            removeTargets(project, id, remove);
            return save.map((one) => saveTarget(project, id, one));
          }),
        );
      },
    )
    .post(
      '/:id/grow',
      idParam,
      validate('json', z.object({ point, tolerance: z.number().min(0).max(10) })),
      async (c) =>
        c.json(
          await engine.previews.run(grow, {
            ...c.req.valid('json'),
            source: sceneOf(c.req.valid('param')).source,
          }),
        ),
    )
    .post('/:id/read', idParam, validate('json', path), async (c) => {
      const { name, info } = sceneOf(c.req.valid('param'));
      const labels = await engine.tasks.run(readTargets, { ...c.req.valid('json'), name, info });
      for (const [className, colour] of Object.entries(labels.colours)) {
        if (labels.targets.some((one) => one.className === className))
          ensureClass(engine.project, className, colour);
      }
      return c.json(labels);
    })
    .post(
      '/:id/export',
      idParam,
      validate('json', z.object({ format: z.enum(VECTOR_FORMATS) })),
      async (c) => {
        const measured = await measureScene(engine.project, c.req.valid('param').id, new Work(engine.tasks));
        const bytes = encodeFeatures(visibilityFeatures([measured]), c.req.valid('json').format);
        return c.body(new Uint8Array(bytes), 200, { 'content-type': 'application/octet-stream' });
      },
    )
    .post('/:id/raster', idParam, validate('json', path), (c) => {
      const { id, info } = sceneOf(c.req.valid('param'));
      const out = c.req.valid('json').path;
      refuseProjectFile(engine.project, out);
      const targets = listTargets(engine.project, id);
      const used = listClasses(engine.project).filter(({ name }) =>
        targets.some(({ className }) => className === name),
      );
      if (used.length > 255) throw new InputError('A label raster holds 255 classes.');
      const shapes = targets.map((one) => ({
        outline: one.outline,
        code: 1 + used.findIndex(({ name }) => name === one.className),
      }));
      const classes = used.map(({ name, colour }, at) => ({ name, colour, code: at + 1 }));
      return c.json(
        engine.jobs.start('labels', 'Export the label raster', async (work) => {
          await writeRaster(
            { kind: 'labels', settings: { info, shapes } },
            out,
            { sampleType: 'uint8', noData: null, classes },
            work,
          );
          return `Wrote ${out}`;
        }),
      );
    });
}
