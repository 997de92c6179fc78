import { resolve } from 'node:path';
import readLibrary from '#main/features/sensor/tasks/read-library';
import type { Work } from '#main/runtime/work';
import type { SoughtSpectrum } from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import findSought from './tasks/sought';

export interface SoughtOptions {
  like?: string;
  spectrum?: string;
}

const NAMES_LISTED = 10;

/** The mean of a library's spectra that have a name or label, which one of a single kind does not need. */
async function fromLibrary(path: string, like: string | undefined, work: Work): Promise<SoughtSpectrum> {
  const { wavelengthsNm, names, fields, values } = (await work.run(readLibrary, { path: resolve(path) }))
    .library;
  const isSought = (row: number): boolean =>
    like === undefined
      ? new Set(names).size === 1
      : [names, ...Object.values(fields)].some((texts) => texts[row].toLowerCase() === like.toLowerCase());
  const rows = [...names.keys()].filter(isSought);
  if (rows.length === 0)
    throw new InputError(
      `${path}: name one of its spectra with --like, such as ${[...new Set(names)].slice(0, NAMES_LISTED).join(', ')}.`,
    );
  return {
    wavelengthsNm,
    values: wavelengthsNm.map(
      (_, at) => rows.reduce((sum, row) => sum + values[row * wavelengthsNm.length + at], 0) / rows.length,
    ),
  };
}

/** What `--like` and `--spectrum` ask for. A marked class is taken from the first scene that has it. */
export async function soughtSpectrum(
  scenes: FoundScene[],
  { like, spectrum }: SoughtOptions,
  work: Work,
): Promise<SoughtSpectrum | null> {
  if (spectrum) return fromLibrary(spectrum, like, work);
  if (!like) return null;
  for (const scene of scenes) {
    const sought = await work.run(findSought, { scene, className: like });
    if (sought) return sought;
  }
  throw new InputError(`--like: no target of class "${like}" is marked.`);
}
