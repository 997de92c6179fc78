import { resolve } from 'node:path';
import { joinCollected } from '#main/analysis/sensor/scene-library';
import type { Work } from '#main/runtime/work';
import type { MarkedInput } from '#main/scenes/marked-input';
import type { Curve } from '#main/shared/sensor/sensor';
import type { LibrarySummary, SpectralLibrary } from '#main/shared/sensor/spectral-library';
import collect from './tasks/collect';
import readCurves from './tasks/read-curves';
import readLibrary from './tasks/read-library';
import summarise from './tasks/summarise';

/** A library, and the files that it was read from. `labels` is a table in place of any beside it. */
export async function readLibraryFile(
  path: string,
  labels: string | undefined,
  work: Work,
): Promise<{ library: SpectralLibrary; files: string[] }> {
  const read = await work.run(readLibrary, { path: resolve(path), labels: labels && resolve(labels) });
  work.warn(read.warnings);
  return read;
}

/** The spectra of marked targets and, `withRings`, of the ground around them. */
export async function collectLibrary(
  name: string,
  scenes: MarkedInput[],
  withRings: boolean,
  work: Work,
): Promise<SpectralLibrary> {
  return joinCollected(
    name,
    await work.mapSound(scenes, (scene, subwork) => subwork.run(collect, { scene, withRings })),
  );
}

/** A library's classes, by one column of its labels; by the likeliest, where null. */
export function librarySummary(
  library: SpectralLibrary,
  field: string | null,
  work: Work,
): Promise<LibrarySummary> {
  return work.run(summarise, { library, field });
}

/** The user's own filters, illumination or detector. */
export function readCurveFile(path: string, work: Work): Promise<Curve[]> {
  return work.run(readCurves, resolve(path));
}
