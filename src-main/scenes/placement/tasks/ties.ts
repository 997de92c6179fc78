import { type LevelledKeypoints, tiesBetween } from '#main/analysis/placement/links';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

/** The ties from one shot to each of some others. */
export default defineTask(
  'placement/ties',
  async ({ own, others }: { own: LevelledKeypoints; others: LevelledKeypoints[] }) =>
    others.map((other) => tiesBetween(own, other)),
  { lane: 'long', memory: { working: 24 * MB } },
);
