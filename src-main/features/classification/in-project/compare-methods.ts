import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { ClassifySettings, MethodRun, Recipe } from '#main/shared/classification/classification';
import { CLASSIFY_METHODS, needsTraining } from '#main/shared/classification/classification';
import { InputError, userMessage } from '#main/shared/input-error';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { writeClassMap } from '../write-class-map';
import { groundInputs, groundOf, recipeOfScene, removeFiles, trainOnScene } from './class-maps';

const MEMORY_POLL_MS = 50;

const methodRuns = new ResultKind<MethodRun[]>('compared methods', 1);

function inputsOf(project: Project, scene: Scene, { settings, finish }: Recipe): unknown {
  return [groundInputs(project, scene, null), settings, finish];
}

/** The paper's study: each variant trains and maps the whole scene, one after another so that times are fair. */
export async function compareMethods(
  project: Project,
  sceneId: number,
  recipe: Recipe,
  variants: Pick<ClassifySettings, 'method' | 'bands'>[],
  work: Work,
): Promise<MethodRun[]> {
  const scene = await soundScene(project, sceneId, work);
  const ground = groundOf(project, scene);
  const inputs = inputsOf(project, scene, recipe);
  const runs: MethodRun[] = [];
  const causes: string[] = [];
  const path = join(project.cacheFolder, `${randomUUID()}.tif`);
  for (const [at, variant] of variants.entries()) {
    const subwork = work.stage(
      at / variants.length,
      (at + 1) / variants.length,
      `${at + 1} of ${variants.length}`,
    );
    const start = performance.now();
    const sizes = [process.memoryUsage.rss()];
    const watch = setInterval(() => sizes.push(process.memoryUsage.rss()), MEMORY_POLL_MS);
    try {
      const settings = { ...recipe.settings, ...variant };
      const { model, heldOut } = await trainOnScene(
        ground,
        { ...recipe, settings, savedModel: null },
        subwork.stage(0, needsTraining(variant.method) ? 0.2 : 0.1),
      );
      await writeClassMap(
        { source: ground.source, model, finish: recipe.finish },
        path,
        false,
        subwork.stage(0.2, 1),
      );
      const { overall = null, kappa = null } = heldOut?.accuracy ?? {};
      runs.push({
        ...variant,
        seconds: (performance.now() - start) / 1000,
        megabytes: Math.max(...sizes) / 2 ** 20,
        overall,
        kappa,
      });
    } catch (error) {
      const cause = userMessage(error);
      if (cause === null) throw error;
      causes.push(
        `${CLASSIFY_METHODS[variant.method]} on ${variant.bands?.join(', ') ?? 'all bands'}: ${cause}`,
      );
    } finally {
      clearInterval(watch);
      await removeFiles({ path, modelPath: path });
    }
  }
  if (runs.length === 0) throw new InputError(causes[0]);
  work.warn(causes);
  methodRuns.keep(project, sceneId, inputs, runs);
  return runs;
}

/** The last comparison, unless the regions or the settings have changed since. Then it is only said to be old. */
export async function comparedMethods(
  project: Project,
  sceneId: number,
  work: Work,
): Promise<{ runs: MethodRun[]; isOld: boolean }> {
  const scene = await soundScene(project, sceneId, work);
  const runs = methodRuns.recall(
    project,
    sceneId,
    inputsOf(project, scene, recipeOfScene(project, sceneId).read(project)),
  );
  return { runs: runs ?? [], isOld: !runs && methodRuns.last(project, sceneId) !== undefined };
}
