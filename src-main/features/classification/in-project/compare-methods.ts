import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { fingerprint } from '#main/formats/fingerprint';
import { recall } from '#main/project/remember';
import type { Work } from '#main/runtime/work';
import type { ClassifySettings, MethodRun, Recipe } from '#main/shared/classification/classification';
import { needsTraining } from '#main/shared/classification/classification';
import type { Project } from '#main/store/project';
import { saveResult } from '#main/store/results';
import { writeClassMap } from '../write-class-map';
import { groundOf, removeFiles, trainOnScene } from './class-maps';

const MEMORY_POLL_MS = 50;

/** The paper's study: each variant trains and maps the whole scene, one after another so that times are fair. */
export async function compareMethods(
  project: Project,
  sceneId: number,
  recipe: Recipe,
  variants: Pick<ClassifySettings, 'method' | 'bands'>[],
  work: Work,
): Promise<MethodRun[]> {
  const ground = groundOf(project, sceneId);
  const runs: MethodRun[] = [];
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
    } finally {
      clearInterval(watch);
      await removeFiles({ path, modelPath: path });
    }
  }
  saveResult(project, { sceneId, kind: 'methods', inputs: fingerprint(ground) }, runs);
  return runs;
}

export function comparedMethods(project: Project, sceneId: number): MethodRun[] {
  return recall<MethodRun[]>(project, { sceneId, kind: 'methods', inputs: groundOf(project, sceneId) }) ?? [];
}
