import { identityMatrix } from '#main/learning/gaussian';
import type { ClassifySettings, Rule } from '#main/shared/classification/classification';
import { NO_FINISH } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import { fitSample, readSample, thinSample } from '../scene-sample';
import { classMap } from './class-map';
import type { ClassModel } from './classifier';
import {
  type FeatureSpace,
  featureBands,
  featureSource,
  fitComponents,
  hasMixedUnits,
  physicalBands,
  standardisation,
} from './features';
import { isodata } from './isodata';
import { classesNamed } from './training-regions';

/** Pixels to cluster. A cube gets fewer, since each costs the square of its bands. */
const clusterSample = (bands: number): number => Math.max(2000, Math.min(40_000, 1_200_000 / bands));

/** The bands to use, and their principal components over the scene where those were asked for. */
export async function fitSpace(
  scene: RasterSource,
  names: string[] | null,
  components: number | null,
): Promise<FeatureSpace> {
  const bands = featureBands(scene.info, names);
  if (components === null) return { bands, components: null };
  const source = physicalBands(scene, bands);
  const { origin, matrix } = fitComponents(
    fitSample(await readSample(source, 0)),
    components,
    hasMixedUnits(source.info),
  );
  return { bands, components: { origin, matrix } };
}

export async function clusterModel(
  scene: RasterSource,
  { bands, components, clusters }: ClassifySettings,
): Promise<ClassModel> {
  const space = await fitSpace(scene, bands, components);
  const source = featureSource(scene, space);
  const sample = await readSample(source, 0);
  const statistics = fitSample(sample);
  if (statistics.count === 0) throw new InputError('The scene has no pixel that is valid in every band.');
  const origin = new Float64Array(statistics.mean.length);
  const scaling =
    hasMixedUnits(source.info) || origin.length === 1
      ? standardisation(statistics, origin)
      : { origin, matrix: identityMatrix(origin.length) };
  const { classifier, count } = isodata(thinSample(sample, clusterSample(origin.length)), clusters, scaling);
  return {
    method: 'isodata',
    space,
    classifier,
    classes: classesNamed(Array.from({ length: count }, (_, at) => `cluster ${at + 1}`)),
  };
}

/** Classes come in the order of their first rules. A rule that does not compile is named by its number. */
export async function ruleModel(
  scene: RasterSource,
  { rules, bands }: ClassifySettings,
  colours: Record<string, string>,
): Promise<ClassModel> {
  if (rules.length === 0) throw new InputError('There are no rules yet.');
  const named = rules.flatMap(({ condition }) =>
    [...condition.matchAll(/\bpc(\d+)\b/gi)].map((match) => Number(match[1])),
  );
  const space = named.length
    ? await fitSpace(scene, bands, Math.max(...named))
    : { bands: [], components: null };
  const names = [...new Set(rules.map(({ className }) => className))];
  const modelOf = (own: Rule[]): ClassModel => ({
    method: 'rules',
    space,
    classes: classesNamed(names, colours),
    classifier: {
      kind: 'rules',
      conditions: own.map(({ condition }) => condition),
      labels: own.map(({ className }) => names.indexOf(className)),
    },
  });
  for (const [at, rule] of rules.entries()) {
    try {
      classMap(scene, modelOf([rule]), NO_FINISH, true);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`Rule ${at + 1} (${rule.className}), ${error.message}`)
        : error;
    }
  }
  return modelOf(rules);
}

/** The share of the valid pixels that each rule takes, from a sample that is the whole of a small scene. */
export async function ruleShares(scene: RasterSource, model: ClassModel): Promise<number[] | null> {
  if (model.classifier.kind !== 'rules') return null;
  const labels = [...model.classifier.conditions.keys()];
  const byRule = {
    ...model,
    classes: classesNamed(labels.map((label) => `rule ${label}`)),
    classifier: { ...model.classifier, labels },
  };
  const counts = new Array<number>(labels.length + 1).fill(0);
  for (const { planes } of await readSample(classMap(scene, byRule, NO_FINISH, true), 0))
    for (const label of planes[0]) if (label >= 0) counts[label]++;
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / (total || 1));
}
