import { join } from 'node:path';
import { importImagery } from '#main/features/imagery/in-project/import-imagery';
import type { Engine } from '#main/project/engine';
import { SAMPLE_CARD } from '#main/sample/card-plan';
import { SAMPLE_CARD_FOLDER } from '#main/shared/flights/flight';
import { InputError } from '#main/shared/input-error';
import type { JobStatus } from '#main/shared/job';
import { counted } from '#main/shared/wording';
import { writeCard } from '../write-card';
import { whileArriving } from './drafts';

/** Generates the sample's raw card, and imports it as any other. */
export function startSampleCard({ project, jobs, isSample }: Engine): JobStatus {
  if (!isSample)
    throw new InputError('The synthetic card belongs to the sample project. Open that to try it.');
  return jobs.startOnce('import', 'Import the synthetic card', async (work) => {
    const folder = join(project.folder, 'imagery', SAMPLE_CARD_FOLDER);
    await writeCard(folder, SAMPLE_CARD, work.stage(0, 0.3));
    const ids = await whileArriving(project, folder, work, () =>
      importImagery(project, folder, {}, work.stage(0.3, 1)),
    );
    return `Imported ${counted(ids.length, 'scene')}.`;
  });
}
