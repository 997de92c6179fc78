import { readCategoryNames } from '#main/formats/category-names';
import { CLASSIFY_LIMITS, type TrainingRegion } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';
import { areaOf, blocksOf, type Size, wholeWindow } from '#main/shared/window';
import { BLOCK_SAMPLES, type Progress } from './blocks';
import { connectRuns, maskOfRuns, type Run } from './connected-regions';
import { attributeOf, classFieldOf, listFields } from './outline-choice';
import { readFeatures } from './read-features';
import { traceOutline } from './trace-outline';

export interface Regions {
  regions: TrainingRegion[];
  warnings: string[];
}

const MOST_RUNS = 2_000_000;

/** Polygons and points with the class that an attribute gives them. */
export async function readVectorRegions(
  path: string,
  choice: OutlineChoice,
  scene: RasterInfo,
): Promise<Regions> {
  const { features, warnings } = await readFeatures(path, scene, undefined, choice);
  const field = choice.field ?? classFieldOf(features, false);
  const regions = features.flatMap((feature) => {
    const className = field && attributeOf(feature, field);
    return className ? [{ className, outline: feature.outline }] : [];
  });
  if (regions.length === 0)
    throw new InputError(
      `${path}: name the field that holds the class. Its fields are: ${listFields(features)}.`,
    );
  const blank = features.length - regions.length;
  return {
    regions,
    warnings: blank
      ? [...warnings, `${path}: ${blank} of ${features.length} features have no class, and were left out.`]
      : warnings,
  };
}

export function expectSameGrid(path: string, own: RasterInfo, scene: RasterInfo): void {
  const describe = ({ width, height }: Size): string => `${width} x ${height} px`;
  if (describe(own) !== describe(scene))
    throw new InputError(`${path}: ${describe(own)}, but what it is laid over is ${describe(scene)}.`);
  const a = own.transform;
  const b = scene.transform;
  if (
    a &&
    b &&
    Math.hypot(a[0] - b[0], a[3] - b[3]) + own.width * Math.abs(a[1] - b[1]) > Math.hypot(b[1], b[2]) / 2
  ) {
    throw new InputError(`${path}: it has the right size, but lies on other ground.`);
  }
}

/** Each connected patch of one value in a label raster. Where the raster has no no-data at all, 0 is unlabelled. */
export async function readRasterRegions(
  path: string,
  labels: RasterSource,
  scene: RasterInfo,
  progress?: Progress,
): Promise<Regions> {
  expectSameGrid(path, labels.info, scene);
  const names = await readCategoryNames(path);
  const strips = blocksOf(wholeWindow(scene), {
    width: scene.width,
    height: Math.ceil(BLOCK_SAMPLES / 4 / scene.width),
  });
  const runs: Run[] = [];
  let validPixels = 0;
  for (const [done, strip] of strips.entries()) {
    progress?.(done / strips.length);
    const [values] = await labels.read(strip, 0, [0]);
    for (let start = 0, end = 1; start < values.length; start = end++) {
      while (values[end] === values[start] && end % scene.width !== 0) end++;
      if (Number.isNaN(values[start])) continue;
      validPixels += end - start;
      const x = start % scene.width;
      if (
        runs.push({
          y: strip.y + (start - x) / scene.width,
          start: x,
          end: x + end - start,
          label: values[start],
        }) > MOST_RUNS
      ) {
        throw new InputError(`${path}: too finely patterned to be training regions.`);
      }
    }
  }
  const labelled = validPixels === areaOf(scene) ? runs.filter(({ label }) => label !== 0) : runs;
  if (new Set(labelled.map(({ label }) => label)).size > CLASSIFY_LIMITS.classes)
    throw new InputError(`${path}: too many different values for a label raster.`);
  const regions = connectRuns(labelled).map((region) => ({
    className: names[region[0].label] || `${region[0].label}`,
    outline: traceOutline(maskOfRuns(region)),
  }));
  return { regions, warnings: [] };
}
