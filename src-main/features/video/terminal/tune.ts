import type { Command } from 'commander';
import { readBoxes } from '#main/formats/video/read-boxes';
import { describeClip } from '#main/formats/video/read-clip';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import { ALGORITHMS, type Algorithm } from '#main/shared/video/subtractors';
import { describeTuning, PAPER_TRIAL, type Tuning } from '#main/shared/video/video-study';
import { counted } from '#main/shared/wording';
import { addCommand, numberIn } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { tuneOnBoxes, tuneOnTrial } from '../tune';
import { aircraftOf, oneOf, type TrialOptions, withTrialOptions } from './options';

interface TuneOptions extends TrialOptions {
  algorithm: Algorithm;
  noise: number;
  boxes?: string;
}

async function tune(path: string | undefined, options: TuneOptions, work: Work): Promise<Tuning> {
  const { side = PAPER_TRIAL.side, frames = PAPER_TRIAL.frames, noise, seed, boxes, weighting } = options;
  const clip = path === undefined ? null : await describeClip(path);
  if (!boxes)
    return tuneOnTrial(
      options,
      { background: clip, side, frames, aircraft: aircraftOf(options), noise, seed },
      weighting,
      work,
    );
  if (!clip) throw new InputError('--boxes needs the clip that they were drawn on.');
  return tuneOnBoxes(options, clip, await readBoxes(boxes), seed, work);
}

export function addTune(parent: Command): void {
  const command = addCommand(parent, 'tune', "search for an algorithm's best parameters")
    .argument('[clip]', 'the sky to fly a synthetic aircraft over (default: generated cloud)')
    .option('--algorithm <name>', ALGORITHMS.join(', '), oneOf(ALGORITHMS), 'MOG2')
    .option('--boxes <file>', 'tune for the real objects in this table of frame, x, y, w, h instead')
    .option('--noise <sigma>', 'added noise, in grey levels', numberIn(0, 255), PAPER_TRIAL.noise);
  withTrialOptions(command).action((path: string | undefined, options: TuneOptions) =>
    runCommand(options, async (work) => {
      const tuning = await tune(path, options, work);
      const { method, parameters, threshold } = tuning.settings;
      const values = Object.entries({ ...parameters, threshold }).map((pair) => pair.join('='));
      const effort = `${counted(tuning.evaluations, 'candidate')} in ${counted(tuning.generations.length, 'generation')}`;
      return {
        json: tuning,
        text: `${describeTuning(tuning)}\nThe best of ${effort}, for video detect:\n  --algorithm ${method} --set ${values.join(',')}`,
      };
    }),
  );
}
