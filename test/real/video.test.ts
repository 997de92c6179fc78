import { expect, it } from 'vitest';
import { bandsightJson } from '../support/cli';
import { NO_SHARED, onRealData, sharedData } from '../support/shared';

const HALVES = {
  'tuned on': ['AIRPLANE_011', 'DRONE_004', 'DRONE_106', 'DRONE_110'],
  other: ['BIRD_040', 'DRONE_104', 'DRONE_108', 'HELICOPTER_006'],
};

it.skipIf(NO_SHARED)(onRealData('video detect finds the boxes with few false alarms'), async () => {
  const all = [];
  const pooled = (scores) => {
    const sum = (name) => scores.reduce((total, score) => total + score[name], 0);
    return { found: sum('found') / sum('boxes'), falseAlarms: sum('falseAlarms') / sum('scoredFrames') };
  };
  for (const [half, names] of Object.entries(HALVES)) {
    for (const clip of names.map((name) => sharedData(`sky/V_${name}`))) {
      const { score, frames } = await bandsightJson([
        'video',
        'detect',
        `${clip}.mp4`,
        '--boxes',
        `${clip}_boxes.csv`,
      ]);
      all.push({ ...score, scoredFrames: frames - 30 });
    }
    console.log(half, pooled(all.slice(-names.length)));
  }
  console.log('all', pooled(all));
  expect(pooled(all).found).toBeGreaterThanOrEqual(0.97);
  expect(pooled(all).falseAlarms).toBeLessThanOrEqual(0.15);
});

it.skipIf(NO_SHARED)(onRealData('track before detect takes no drifting cloud for an aircraft'), async () => {
  const clip = sharedData('sky/V_DRONE_004');
  const options = ['--algorithm', 'TBD', '--boxes', `${clip}_boxes.csv`];
  const { tracks, score } = await bandsightJson(['video', 'detect', `${clip}.mp4`, ...options]);
  expect(tracks).toHaveLength(1);
  expect(score.found / score.boxes).toBeGreaterThan(0.95);
});
