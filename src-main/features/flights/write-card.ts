import type { Work } from '#main/runtime/work';
import { type CardPlan, captureCount } from '#main/sample/card-plan';
import writeCapture from './tasks/sample-capture';

/** The sample's raw card lies here, below the sample's imagery. */

/** Writes a synthetic card's raw files into a folder. */
export async function writeCard(folder: string, plan: CardPlan, work: Work): Promise<void> {
  const indices = [...Array(captureCount(plan) + 1).keys()].slice(plan.hasPanel ? 0 : 1);
  await work.map(indices, (index, subwork) => subwork.run(writeCapture, { folder, plan, index }));
}
