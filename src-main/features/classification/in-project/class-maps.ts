import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { encodeClassModel } from '#main/analysis/classification/model-file';
import type { Trained } from '#main/analysis/classification/train-model';
import { classesNamed, classNamesOf } from '#main/analysis/classification/training-regions';
import { storedFormulas, withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { shapesOf } from '#main/features/targets/in-project/marked-scene';
import { discard } from '#main/formats/change-files';
import { fingerprint } from '#main/formats/fingerprint';
import { writeWholeFile } from '#main/formats/write-whole';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import { type ClassMapSummary, type Recipe, recoloured } from '#main/shared/classification/classification';
import type { Scene } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import { settingName } from '#main/store/setting-names';
import { type StoredSetting, storedSetting } from '#main/store/settings';
import { listRegions } from '#main/store/training-regions';
import { recipeSettings } from '../settings';
import type { TrainingGround } from '../train-classifier';
import { trainClassifier } from '../train-classifier';
import { writeClassMap } from '../write-class-map';

/** What a scene starts with. Format 1 had only this one, for all its scenes. */
const firstRecipe = storedSetting(
  settingName('classification'),
  recipeSettings,
  {},
  { label: 'a change to the classification', screen: 'classification' },
);

interface KeptClassMap {
  /** The stem of its files. */
  file: string;
  summary: ClassMapSummary;
  /** Null where format 1 had lost it. */
  recipe: Recipe | null;
  /** What the saved classifier's file held, if it was made by one. */
  model?: string | null;
}

const classMap = new ResultKind<KeptClassMap>('class map', 1);

/** Each scene has its own. Until that is changed, it is the recipe behind the scene's map. */
export function recipeOfScene(project: Project, sceneId: number): StoredSetting<Recipe> {
  const initial = classMap.last(project, sceneId)?.recipe ?? firstRecipe.read(project);
  const label = 'a change to the classification';
  return storedSetting(settingName('classification', sceneId), recipeSettings, initial, {
    label,
    screen: 'classification',
    sceneId,
  });
}

function classMapPaths({ resultsFolder }: Project, file: string): { path: string; modelPath: string } {
  const stem = join(resultsFolder, 'class-maps', basename(file));
  return { path: `${stem}.tif`, modelPath: `${stem}.model` };
}

export function groundOf(project: Project, { id, source }: Scene): TrainingGround {
  return { source: withProjectFormulas(project, source), regions: listRegions(project, id) };
}

/** Stands for what a saved classifier's file holds. Null without one, or where the file is away. */
export function savedModelPrint(recipe: Recipe | null): string | null {
  const path = recipe?.savedModel;
  return path && statSync(path, { throwIfNoEntry: false })?.isFile()
    ? fingerprint(new Uint8Array(readFileSync(path)))
    : null;
}

/** What a scene's map depends on, besides its recipe. */
export function groundInputs(project: Project, { id, revision }: Scene, model: string | null): unknown {
  return {
    revision,
    regions: shapesOf(listRegions(project, id)),
    formulas: storedFormulas.read(project),
    model,
  };
}

/** The same for a map and its preview, where they are made from the same. */
export function recipeKey(ground: unknown, recipe: Recipe | null): string {
  return classMap.key([ground, recipe && { ...recipeSettings.parse(recipe), savedModel: null, colours: {} }]);
}

/** A sound scene's map, unless its pixels, its regions or its saved classifier have changed since. */
export function currentClassMap(
  project: Project,
  scene: Scene,
): (ReturnType<typeof classMapPaths> & { summary: ClassMapSummary }) | undefined {
  const last = classMap.last(project, scene.id);
  if (!last) return undefined;
  const ground = groundInputs(project, scene, savedModelPrint(last.recipe) ?? last.model ?? null);
  return (
    classMap.recall(project, scene.id, ground) && {
      ...classMapPaths(project, last.file),
      summary: {
        ...last.summary,
        areas: recoloured(last.summary.areas, recipeOfScene(project, scene.id).read(project).colours),
        inputs: recipeKey(ground, last.recipe),
      },
    }
  );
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
  return trainClassifier(ground, { ...recipe, colours: { ...colours, ...recipe.colours } }, work, {
    withRuleShares: true,
  });
}

const lastTrained = new WeakMap<Project, { key: string; trained: Trained }>();

/** As `trainOnScene`, but a map does not train again what its preview just has. `key` is their `recipeKey`. */
export async function trainOnce(
  project: Project,
  key: string,
  ground: TrainingGround,
  recipe: Recipe,
  work: Work,
): Promise<Trained> {
  const last = lastTrained.get(project);
  const trained =
    last?.key === key ? last.trained : await trainOnScene(ground, { ...recipe, colours: {} }, work);
  lastTrained.set(project, { key, trained });
  return {
    ...trained,
    model: { ...trained.model, classes: recoloured(trained.model.classes, recipe.colours) },
  };
}

export async function removeFiles({ path, modelPath }: ReturnType<typeof classMapPaths>): Promise<void> {
  await Promise.all([path, `${path}.aux.xml`, modelPath].map(discard));
}

/** Classifies a whole scene. Its earlier map stays until the new one is whole. */
export async function classifyScene(
  project: Project,
  sceneId: number,
  recipe: Recipe,
  work: Work,
): Promise<ClassMapSummary> {
  const start = performance.now();
  const scene = await soundScene(project, sceneId, work);
  const ground = groundOf(project, scene);
  const print = savedModelPrint(recipe);
  const inputs = groundInputs(project, scene, print);
  const { model, heldOut, warnings } = await trainOnce(
    project,
    recipeKey(inputs, recipe),
    ground,
    recipe,
    work.stage(0, 0.1, 'Training'),
  );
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
    inputs: recipeKey(inputs, recipe),
  };
  const earlier = classMap.last(project, sceneId);
  classMap.keep(project, sceneId, inputs, { file, summary, recipe, model: print });
  if (earlier) await removeFiles(classMapPaths(project, earlier.file));
  return summary;
}
