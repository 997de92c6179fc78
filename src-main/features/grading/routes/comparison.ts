import { Hono } from 'hono';
import { z } from 'zod';
import { comparePairings, searchWeights } from '#main/analysis/grading/comparison';
import type { Engine } from '#main/project/engine';
import { idParam, outline, userName, validate } from '#main/project/validate';
import { describeFile } from '#main/scenes/source-files';
import { type Background, MOST_COMPARED } from '#main/shared/grading/comparison';
import { InputError } from '#main/shared/input-error';
import { readClassMap } from '#main/store/class-maps';
import { readScene } from '#main/store/scenes';
import { readSetting, saveSetting } from '#main/store/settings';
import { listTargets } from '#main/store/targets';
import { gradeSettings } from '../in-project/scene-grades';
import pair, { type RegionInput } from '../tasks/pair';

const backgrounds = z
  .array(z.object({ name: userName, outline, landClass: userName.optional() }))
  .max(MOST_COMPARED)
  .refine(
    (list) => new Set(list.map(({ name }) => name)).size === list.length,
    'Two backgrounds have the same name.',
  );
const indicators = z.array(z.number().nullable()).length(4);

export default function comparisonRoutes(engine: Engine) {
  const backgroundsOf = (sceneId: number): Background[] =>
    readSetting(engine.project, `backgrounds ${sceneId}`, []);

  function asRegion(sceneId: number, { landClass, ...region }: Background): RegionInput {
    if (landClass === undefined) return region;
    const map = readClassMap(engine.project, sceneId);
    const code = map?.summary.areas.find(({ name }) => name === landClass)?.code;
    if (!map?.isCurrent || code === undefined)
      throw new InputError(
        `The scene’s class map no longer has ${landClass}. Classify it again, or remove that background.`,
      );
    return { ...region, within: { classMap: describeFile(map.path), code } };
  }

  return new Hono()
    .get('/scenes/:id/backgrounds', idParam, (c) => c.json(backgroundsOf(c.req.valid('param').id)))
    .put('/scenes/:id/backgrounds', idParam, validate('json', backgrounds), (c) => {
      saveSetting(engine.project, `backgrounds ${c.req.valid('param').id}`, c.req.valid('json'));
      return c.json({});
    })
    .post(
      '/scenes/:id',
      idParam,
      validate('json', z.object({ targetIds: z.array(z.int()).max(MOST_COMPARED) })),
      async (c) => {
        const { id, source } = readScene(engine.project, c.req.valid('param').id);
        const targets = listTargets(engine.project, id)
          .map((target, index) => ({ ...target, name: `${index + 1}. ${target.className}` }))
          .filter((target) => c.req.valid('json').targetIds.includes(target.id));
        const pairings = await engine.previews.run(pair, {
          source,
          targets,
          backgrounds: backgroundsOf(id).map((ground) => asRegion(id, ground)),
        });
        return c.json(comparePairings(pairings, gradeSettings(engine.project).weights));
      },
    )
    .post(
      '/delphi',
      validate('json', z.object({ bestFirst: z.array(indicators).max(MOST_COMPARED ** 2) })),
      (c) => c.json(searchWeights(c.req.valid('json').bestFirst)),
    );
}
