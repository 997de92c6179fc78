import { join } from 'node:path';
import { importImagery } from '#main/features/imagery/in-project/import-imagery';
import type { Engine } from '#main/project/engine';
import type { Side } from '#main/shared/change/change';
import { InputError } from '#main/shared/input-error';
import type { JobStatus } from '#main/shared/job';
import { readScene } from '#main/store/scenes';
import { writeRevisit } from '../sample';
import { changeSettings } from '../settings';
import { compareFlights } from './compare-flights';

/** Generates the sample's two dates, imports them as any others, and compares them. */
export function startSampleDates({ project, jobs, isSample }: Engine): JobStatus {
  if (!isSample)
    throw new InputError('The synthetic dates belong to the sample project. Open that to try them.');
  return jobs.startOnce('change', 'Compare two synthetic dates', async (work) => {
    const sides: Side[] = [];
    for (const path of await writeRevisit(join(project.folder, 'imagery'), work.stage(0, 0.4))) {
      const [id] = await importImagery(project, path, {}, work.stage(0.4, 0.4));
      sides.push({ flightId: readScene(project, id).flightId, sceneId: null });
    }
    return compareFlights(
      project,
      { before: sides[0], after: sides[1] },
      changeSettings.parse({}),
      work.stage(0.4, 1),
    );
  });
}
