import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFindings } from '#main/features/findings/write-findings';
import type { Work } from '#main/runtime/work';
import readInfo from '#main/scenes/tasks/info';
import { awaitDates, type ChangeSettings, type Dates } from '#main/shared/change/change';
import type { FoundScene } from '#main/shared/scene';
import { changeFindings } from './change-findings';
import { type Comparison, compareDates } from './compare-dates';
import { datePictures } from './date-pictures';
import { figuresOf } from './list-changes';

interface Request {
  settings: ChangeSettings;
  floor: number | 'shortList';
  out?: string;
  /** A findings report or export to write. */
  exported?: string;
}

const UNREVIEWED = { verdict: 'open', className: null, note: '' } as const;

/** Compares two dates' placed scenes, with no project. What it keeps meanwhile lies in a temporary folder. */
export async function compareImagery(
  found: Dates<{ name: string; scenes: FoundScene[] }>,
  { exported, ...request }: Request,
  work: Work,
): Promise<Comparison> {
  const folder = await mkdtemp(join(tmpdir(), 'bandsight-'));
  try {
    const dates = await awaitDates(found, async ({ name, scenes }) => {
      const opened = await work.stage(0, 0).mapSound(scenes, async (scene, subwork) => ({
        ...scene,
        info: await subwork.run(readInfo, scene.source),
      }));
      return datePictures(name, opened, folder, work.stage(0, 0));
    });
    const comparison = await compareDates(dates, { ...request, folder }, work.stage(0, exported ? 0.9 : 1));
    if (exported) {
      const { capturedAt } = found.after.scenes[0];
      const changes = comparison.changes.map((change, at) => ({
        ...figuresOf(change),
        ...UNREVIEWED,
        number: at + 1,
        band: change.band,
        capturedAt,
      }));
      const details = { author: '', banner: '', isSynthetic: false, summary: [] };
      const findings = changeFindings(changes, { ...comparison, dates, folder }, details);
      await writeFindings(findings, exported, work.stage(0.9, 1));
    }
    return comparison;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
