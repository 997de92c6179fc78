import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { createSubtractor } from '#main/analysis/video/subtractor';
import { describeClip, readClip } from '#main/formats/video/read-clip';
import { ALGORITHMS, settingsFor } from '#main/shared/video/subtractors';
import { scratchFolder } from '../../support/scratch';
import { NO_SHARED, sharedData } from '../../support/shared';
import { COMPARED, comparedTrial, compareMasks, masksOf, readMasks, trialOf } from '../../support/video';
import { HAS_PEERS, input, record, timeBandsight, timeCall, timePeer } from '../measure';

const FULL = Boolean(process.env.BENCH_FULL);
const SKY = sharedData('sky/V_DRONE_106.mp4');

function runPeer(folder, { width, height }, settings, masks = []) {
  return timePeer('subtractors.py', [
    join(folder, 'frames'),
    width,
    height,
    JSON.stringify(settings),
    ...masks,
  ]);
}

function besideFrames({ frames }) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'frames'), Buffer.concat(frames));
  return folder;
}

async function timeSubtractors(label, trial, algorithms) {
  const folder = besideFrames(trial);
  for (const algorithm of algorithms) {
    const settings = settingsFor(algorithm);
    const { ms } = await timeCall(() => trial.frames.forEach(createSubtractor(settings, trial)), 1);
    record(
      `${algorithm}, a frame`,
      label,
      { ms: ms / trial.frames.length },
      runPeer(folder, trial, settings),
    );
  }
}

async function firstFrames(path, count) {
  const clip = { width: 0, height: 0, frames: [] };
  for await (const { width, height, levels } of readClip(await describeClip(path))) {
    if (Object.assign(clip, { width, height }).frames.push(levels.slice()) === count) break;
  }
  return clip;
}

const fullHd = (loops) =>
  input(`sky-1080p-${loops}.mp4`, (path) =>
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-stream_loop',
      `${loops - 1}`,
      '-i',
      SKY,
      '-vf',
      'scale=1920:1080',
      '-preset',
      'veryfast',
      path,
    ]),
  );

// With WRITE_FIXTURES set, this also writes the masks that the unit tests compare with.
it.skipIf(!HAS_PEERS)('agreement with OpenCV', () => {
  const trial = comparedTrial();
  const folder = besideFrames(trial);
  const rows = Object.entries(COMPARED).map(([name, settings]) => {
    const masks = join(process.env.WRITE_FIXTURES ? 'test/fixtures/subtractors' : folder, `${name}.gz`);
    runPeer(folder, trial, settings, [masks]);
    return { name, ...compareMasks(trial, masksOf(trial, settings), readMasks(masks)) };
  });
  console.table(rows);
});

it('subtractors', () =>
  timeSubtractors('300 x 300, synthetic', trialOf({ side: 300, frames: 300, noise: 5 }), ALGORITHMS));

it('tune', () =>
  record('`video tune`, MOG2', '900 frames of 300 x 300', timeBandsight(['video', 'tune'], { repeats: 1 })));

describe.skipIf(NO_SHARED)('recorded video', () => {
  it.skipIf(!HAS_PEERS || !FULL)('agreement on real frames', async () => {
    const clip = await firstFrames(SKY, 160);
    const trial = { ...clip, truth: [], entry: 50, pixels: clip.width * clip.height };
    const folder = besideFrames(trial);
    const rows = Object.entries(COMPARED).map(([name, settings]) => {
      runPeer(folder, trial, settings, [join(folder, 'masks')]);
      const { same, f1 } = compareMasks(trial, masksOf(trial, settings), readMasks(join(folder, 'masks')));
      return { name, same, f1 };
    });
    console.table(rows);
  });

  it('subtractors at 1080p', async () =>
    timeSubtractors(
      '1080p',
      await firstFrames(await fullHd(1), 100),
      FULL ? ALGORITHMS : ['CNT', 'KNN', 'MOG2'],
    ));

  it('detect', async () => {
    for (const loops of FULL ? [1, 10] : [1]) {
      const ours = timeBandsight(['video', 'detect', await fullHd(loops), '--json'], { repeats: 1 });
      record('`video detect`', `${304 * loops} frames of 1080p`, ours);
    }
  });

  it.skipIf(!FULL)('an hour', async () => {
    const hour = await input('sky-hour.mp4', (path) =>
      execFileSync('ffmpeg', ['-v', 'error', '-stream_loop', '355', '-i', SKY, '-c', 'copy', '-an', path]),
    );
    record(
      '`video detect`',
      'An hour: one real clip, repeated',
      timeBandsight(['video', 'detect', hour], { repeats: 1 }),
    );
  });
});
