import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { encodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import { withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import type { ClassMapSummary, Recipe } from '#main/shared/classification/classification';
import { classMapPaths, readClassMap, saveClassMap } from '#main/store/class-maps';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { listRegions } from '#main/store/training-regions';
import { recipeSettings } from '../settings';
import type { TrainingGround } from '../train-classifier';
import { trainClassifier } from '../train-classifier';
import { writeClassMap } from '../write-class-map';

export const storedRecipe = storedSetting('classification', recipeSettings, {});

/** What a scene's map depends on, besides its recipe. */
export function groundOf(project: Project, sceneId: number): TrainingGround {
  return {
    source: withProjectFormulas(project, readScene(project, sceneId).source),
    regions: listRegions(project, sceneId),
  };
}

export async function trainOnScene(ground: TrainingGround, recipe: Recipe, work: Work): Promise<Trained> {
  const { settings } = recipe;
  // A class keeps its colour whichever others are left out.
  const names = new Set([
    ...classNamesOf(ground.regions),
    ...(settings.method === 'rules' ? settings.rules.map(({ className }) => className) : []),
  ]);
  const drawn = classesNamed(classNamesOf(ground.regions));
  const colours = Object.fromEntries(
    [...classesNamed([...names]), ...drawn].map(({ name, colour }) => [name, colour]),
  );
  return trainClassifier(ground, { ...recipe, colours: { ...colours, ...recipe.colours } }, work);
}

export async function removeFiles({ path, modelPath }: ReturnType<typeof classMapPaths>): Promise<void> {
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
