import { readFile } from 'node:fs/promises';
import { decodeClassModel } from '#main/analysis/classification/model-file';
import { writeWholeFile } from '#main/formats/write-whole';
import { reservedCodes } from '#main/model/classification';
import { InputError } from '#main/model/input-error';
import { areasCsv } from '#main/report/class-areas';
import { readClassMap } from '#main/store/class-maps';
import type { Project } from '#main/store/project';
import { groundOf } from './project-classification';
import { refuseProjectFile } from './project-files';
import { describeFile } from './source-files';
import { describeClasses } from './sources/classes';
import type { Work } from './work';
import { writeRaster } from './write-raster';

export const CLASS_MAP_EXPORTS = ['map', 'confidence', 'areas', 'model'] as const;

export async function exportClassMap(
  project: Project,
  sceneId: number,
  what: (typeof CLASS_MAP_EXPORTS)[number],
  path: string,
  work: Work,
): Promise<void> {
  const stored = readClassMap(project, sceneId);
  if (!stored?.isCurrent) throw new InputError('Classify the scene first.');
  const { source } = groundOf(project, sceneId);
  refuseProjectFile(project, path);
  const { areas, finish } = stored.summary;
  const modelFile = await readFile(stored.modelPath);
  if (what === 'areas' || what === 'model')
    return writeWholeFile(path, what === 'areas' ? areasCsv(areas) : modelFile);
  const model = decodeClassModel(modelFile, stored.modelPath);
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
