import { readFile, stat } from 'node:fs/promises';
import type { BandPredictor } from '#main/analysis/prediction/band-predictor';
import { decodePredictor } from '#main/analysis/prediction/model-file';
import { AsyncCache } from '#main/formats/cache';
import { MAX_MODEL_BYTES } from '#main/learning/model-file';
import { InputError } from '#main/shared/input-error';

const loaded = new AsyncCache<BandPredictor>('predictor');
/** A model in memory, against its compressed file. */
const UNPACKED = 4;

/** A thread keeps the last models that it read, while their files stay the same. */
export async function readPredictor(path: string): Promise<BandPredictor> {
  const file = await stat(path);
  if (!file.isFile() || file.size > MAX_MODEL_BYTES) throw new InputError(`${path}: not a Bandsight model.`);
  const key = `${path} ${file.size} ${file.ctimeMs}`;
  return loaded.fetch(key, UNPACKED * file.size, async () => decodePredictor(await readFile(path), path));
}
