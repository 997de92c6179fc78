import { readFile, stat } from 'node:fs/promises';
import { InputError } from '#main/shared/input-error';

const MAX_BYTES = 256 * 2 ** 20;

/** A file's text, without its byte order mark. `latin1` is for formats that are published so. */
export async function readText(path: string, encoding: 'utf-8' | 'latin1' = 'utf-8'): Promise<string> {
  if ((await stat(path)).size > MAX_BYTES) {
    throw new InputError(`${path}: text files may hold ${MAX_BYTES / 2 ** 20} MB.`);
  }
  const bytes = await readFile(path);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${path}: the text is not UTF-8. Save it again as UTF-8.`);
  }
}
