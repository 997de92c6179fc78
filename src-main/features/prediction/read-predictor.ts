import { readFile, stat } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import type { BandPredictor } from '#main/analysis/prediction/band-predictor';
import { decodePredictor } from '#main/analysis/prediction/model-file';
import { MAX_MODEL_BYTES } from '#main/learning/model-file';
import { InputError } from '#main/shared/input-error';

const loaded = new LRUCache<string, Promise<BandPredictor>>({ max: 2 });

/** A thread keeps the last models that it read, while their files stay the same. */
export async function readPredictor(path: string): Promise<BandPredictor> {
  const file = await stat(path);
  if (!file.isFile() || file.size > MAX_MODEL_BYTES) throw new InputError(`${path}: not a Bandsight model.`);
  const key = `${path} ${file.size} ${file.ctimeMs}`;
  const predictor = loaded.get(key) ?? readFile(path).then((bytes) => decodePredictor(bytes, path));
  loaded.set(key, predictor);
  return predictor;
}
