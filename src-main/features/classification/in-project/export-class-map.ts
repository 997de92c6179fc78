import { readFile } from 'node:fs/promises';
import { decodeClassModel, encodeClassModel } from '#main/analysis/classification/model-file';
import { writeWholeFile } from '#main/formats/write-whole';
import { refuseProjectFile } from '#main/project/project-files';
import { soundScene } from '#main/project/sound-scene';
import { areasCsv } from '#main/report/class-areas';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import { writeRaster } from '#main/scenes/write-raster';
import { recoloured, reservedCodes } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { Project } from '#main/store/project';
import { describeClasses } from '../sources/classes';
import { currentClassMap, groundOf, recipeOfScene } from './class-maps';

export const CLASS_MAP_EXPORTS = ['map', 'confidence', 'areas', 'model'] as const;

export async function exportClassMap(
  project: Project,
  sceneId: number,
  what: (typeof CLASS_MAP_EXPORTS)[number],
  path: string,
  work: Work,
): Promise<void> {
  const scene = await soundScene(project, sceneId, work);
  const stored = currentClassMap(project, scene);
  if (!stored) throw new InputError('Classify the scene first.');
  const { source } = groundOf(project, scene);
  refuseProjectFile(project, path);
  const { areas, finish } = stored.summary;
  const kept = decodeClassModel(await readFile(stored.modelPath), stored.modelPath);
  const { colours } = recipeOfScene(project, sceneId).read(project);
  const model = { ...kept, classes: recoloured(kept.classes, colours) };
  if (what === 'areas' || what === 'model')
    return writeWholeFile(path, what === 'areas' ? areasCsv(areas) : encodeClassModel(model));
  await (what === 'map'
    ? writeRaster(
        describeFile(stored.path),
        path,
        { ...reservedCodes(model.classes), classes: areas, overviews: 'nearest' },
        work,
      )
    : writeRaster(
        describeClasses({ source, model, finish, output: 'confidence' }),
        path,
        { overviews: 'mean' },
        work,
      ));
}
