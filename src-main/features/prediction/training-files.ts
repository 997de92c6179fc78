import { open } from 'node:fs/promises';
import { readYaml } from '#main/formats/read-yaml';
import { parseSettingsFile } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { MODEL_EXTENSION } from '#main/shared/prediction/prediction';
import { GRID_PRESETS, type TrainingSettings } from '#main/shared/prediction/training-settings';
import { gridSettings } from './settings';

const GZIP_MAGIC = 0x1f8b;

/** A model replaces only an earlier model, so that a slip never overwrites imagery or labels. */
export async function expectModelPath(path: string): Promise<void> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!file) return;
  try {
    if ((await file.stat()).isDirectory())
      throw new InputError(`${path}: a folder, where a model file was expected.`);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(2));
    if (bytesRead === 0 || path.endsWith(`.${MODEL_EXTENSION}`)) return;
    if (buffer.readUInt16BE() === GZIP_MAGIC && !/\.t?gz$/i.test(path)) return;
    throw new InputError(`${path}: this file is not a model, and is left as it is. Choose another name.`);
  } finally {
    await file.close();
  }
}

/** A preset by name, or a file in which each learner may be left out to keep its standard grid. */
export async function readGrids(nameOrPath: string): Promise<TrainingSettings['grids']> {
  if (nameOrPath === 'paper') return nameOrPath;
  if (nameOrPath === 'standard' || nameOrPath === 'quick') return GRID_PRESETS[nameOrPath];
  const written = await readYaml(nameOrPath);
  return { ...GRID_PRESETS.standard, ...parseSettingsFile(gridSettings.partial(), written, nameOrPath) };
}
