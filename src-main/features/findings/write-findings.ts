import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { discard } from '#main/formats/change-files';
import { writeWholeFile } from '#main/formats/write-whole';
import type { Work } from '#main/runtime/work';
import { FINDINGS_FORMATS, type FindingsFormat } from '#main/shared/findings/findings';
import { InputError } from '#main/shared/input-error';
import { encodeFindings, type FindingsWithScenes } from './encode-findings';

const FORMATS = Object.keys(FINDINGS_FORMATS) as FindingsFormat[];
export const FINDINGS_ENDINGS: string = FORMATS.map((format) => `.${format}`).join(', ');

export function formatOfFindings(path: string): FindingsFormat {
  const format = FORMATS.find((known) => extname(path).toLowerCase() === `.${known}`);
  if (!format) throw new InputError(`Expected a name that ends in one of ${FINDINGS_ENDINGS}.`);
  return format;
}

/** Writes findings in the format that the file's name asks for, with no project. */
export async function writeFindings(list: FindingsWithScenes, path: string, work: Work): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'bandsight-'));
  try {
    await writeWholeFile(path, await encodeFindings(list, formatOfFindings(path), folder, work));
  } finally {
    await discard(folder);
  }
}
