import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeClassModel, encodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import { withProjectFormulas } from '#main/project/scene-formulas';
import type { Work } from '#main/runtime/work';
import {
  type ClassifySettings,
  type ClassMapSummary,
  type MethodRun,
  needsTraining,
  type Recipe,
} from '#main/shared/classification/classification';
import type { SourceDescription } from '#main/shared/raster';
import { classMapPaths, readClassMap, saveClassMap } from '#main/store/class-maps';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listRegions } from '#main/store/training-regions';
import train from '../tasks/train';
import { writeClassMap } from '../write-class-map';

const MEMORY_POLL_MS = 50;

/** What a scene's map depends on, besides its recipe. */
export function groundOf(
  project: Project,
  sceneId: number,
): { source: SourceDescription; regions: ReturnType<typeof listRegions> } {
  return {
    source: withProjectFormulas(project, readScene(project, sceneId).source),
    regions: listRegions(project, sceneId),
  };
}

export async function trainOnScene(
  ground: ReturnType<typeof groundOf>,
  { settings, finish, savedModel, colours: chosen }: Recipe,
  work: Work,
): Promise<Trained> {
  // A class keeps its colour whichever others are left out.
  const names = new Set([
    ...classNamesOf(ground.regions),
    ...(settings.method === 'rules' ? settings.rules.map(({ className }) => className) : []),
  ]);
  const drawn = classesNamed(classNamesOf(ground.regions));
  const colours = Object.fromEntries(
    [...classesNamed([...names]), ...drawn].map(({ name, colour }) => [name, colour]),
  );
  const saved = savedModel === null ? undefined : decodeClassModel(await readFile(savedModel), savedModel);
  return work.run(train, { ...ground, settings, finish, colours: { ...colours, ...chosen }, saved });
}

async function removeFiles({ path, modelPath }: ReturnType<typeof classMapPaths>): Promise<void> {
  await Promise.all([path, `${path}.aux.xml`, modelPath].map((file) => rm(file, { force: true })));
}

/** Classifies a whole scene. Its earlier map stays until the new one is whole. */
export async function classifyScene(
  project: Project,
  sceneId: number,
  recipe: Recipe,
  work: Work,
): Promise<ClassMapSummary> {
  const start = performance.now();
  const ground = groundOf(project, sceneId);
  const revision = fingerprint(readScene(project, sceneId).source);
  const { model, heldOut, warnings } = await trainOnScene(ground, recipe, work.stage(0, 0.1, 'Training'));
  work.warn(warnings);
  const { finish } = recipe;
  const file = randomUUID();
  const { path, modelPath } = classMapPaths(project, file);
  const areas = await writeClassMap(
    { source: ground.source, model, finish },
    path,
    true,
    work.stage(0.1, 1, 'Classifying'),
  );
  await writeWholeFile(modelPath, encodeClassModel(model));
  const summary = {
    method: model.method,
    finish,
    areas,
    accuracy: heldOut?.accuracy ?? null,
    seconds: (performance.now() - start) / 1000,
    inputs: fingerprint([ground, recipe]),
  };
  const earlier = readClassMap(project, sceneId);
  saveClassMap(project, sceneId, revision, file, summary);
  if (earlier) await removeFiles(earlier);
  return summary;
}

/** The paper's study: each variant trains and maps the whole scene, one after another so that times are fair. */
export async function compareMethods(
  project: Project,
  ground: ReturnType<typeof groundOf>,
  recipe: Recipe,
  variants: Pick<ClassifySettings, 'method' | 'bands'>[],
  work: Work,
): Promise<MethodRun[]> {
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
  return runs;
}
