import { Hono } from 'hono';
import { z } from 'zod';
import { describeCalc } from '#main/features/imagery/sources/calc';
import type { Engine } from '#main/project/engine';
import { sceneIds, validate, wholeNumber } from '#main/project/validate';
import { InputError } from '#main/shared/input-error';
import type { OptimisedIndex } from '#main/shared/prediction/prediction';
import { DEFAULT_SEED } from '#main/shared/random';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { readSetting, saveSetting } from '#main/store/settings';
import { groupMembers, labelledScenes } from '../in-project/models';
import { optimiseIndex } from '../optimise-index';

/** The newest for each target group. */
function optimisedIndices(project: Project): OptimisedIndex[] {
  return readSetting(project, 'optimisedIndices', []);
}

export default function indexRoutes(engine: Engine) {
  return new Hono()
    .get('/', (c) => c.json(optimisedIndices(engine.project)))
    .get(
      '/layer',
      validate(
        'query',
        z.object({ scene: wholeNumber, group: z.string(), kind: z.enum(['linear', 'ratio', 'difference']) }),
      ),
      async (c) => {
        const { scene, group, kind } = c.req.valid('query');
        const found = optimisedIndices(engine.project).find((index) => index.group === group);
        if (!found) throw new InputError(`No index has been optimised for group ${group}.`);
        const { source } = readScene(engine.project, scene);
        return c.json(
          await engine.layers.publish(
            describeCalc(source, { name: 'index', expression: found[kind].expression }),
          ),
        );
      },
    )
    .post('/', validate('json', z.object({ sceneIds, group: z.string() })), (c) => {
      const { project } = engine;
      const { group, sceneIds: ids } = c.req.valid('json');
      return c.json(
        engine.jobs.start('index', `Optimise an index for group ${group}`, async (work) => {
          const members = groupMembers(project);
          const found = await optimiseIndex(
            { scenes: labelledScenes(project, ids), group, groupsOf: () => members, seed: DEFAULT_SEED },
            work,
          );
          saveSetting(project, 'optimisedIndices', [
            found,
            ...optimisedIndices(project).filter((other) => other.group !== group),
          ]);
          return 'The indices are ready.';
        }),
      );
    });
}
