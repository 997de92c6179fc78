import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discard } from '#main/formats/change-files';
import type { Work } from '#main/runtime/work';
import readInfo from '#main/scenes/tasks/info';
import { awaitDates, type ChangeSettings, type Dates } from '#main/shared/change/change';
import type { FoundScene } from '#main/shared/scene';
import { type ChangeFindings, changeFindings } from './change-findings';
import { type Comparison, compareDates } from './compare-dates';
import { datePictures } from './date-pictures';
import { figuresOf } from './list-changes';

export interface ImageryRequest {
  settings: ChangeSettings;
  floor: number | 'shortList';
  out?: string;
  /** Gets the changes as findings, while their pictures can still be read. */
  report?: { author: string; write(findings: ChangeFindings, work: Work): Promise<void> };
}

const UNREVIEWED = { verdict: 'open', className: null, note: '' } as const;

/** Compares two dates' placed scenes, with no project. What it keeps meanwhile lies in a temporary folder. */
export async function compareImagery(
  found: Dates<{ name: string; scenes: FoundScene[] }>,
  { report, ...request }: ImageryRequest,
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
    const comparison = await compareDates(dates, { ...request, folder }, work.stage(0, report ? 0.9 : 1));
    if (report) {
      const changes = comparison.changes.map((change, at) => ({
        ...figuresOf(change),
        ...UNREVIEWED,
        number: at + 1,
        band: change.band,
        capturedAt: found[change.kind === 'gone' ? 'before' : 'after'].scenes[0].capturedAt,
      }));
      const details = { author: report.author, summary: [] };
      const findings = changeFindings(changes, { ...comparison, dates, folder }, details);
      await report.write(findings, work.stage(0.9, 1));
    }
    return comparison;
  } finally {
    await discard(folder);
  }
}
