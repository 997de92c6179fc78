import type { Command } from 'commander';
import { describeClip } from '#main/formats/video/read-clip';
import { parseSettings } from '#main/shared/fields';
import { ALGORITHMS, type Algorithm } from '#main/shared/video/subtractors';
import { describeTuning, PAPER_TRIAL } from '#main/shared/video/video-study';
import { counted } from '#main/shared/wording';
import { checkedBy, numberFor } from '#main/terminal/checked-options';
import { addCommand } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { algorithmField, noiseField, tuneSettings } from '../settings';
import { tuneAlgorithm } from '../tune';
import { type TrialOptions, upperCase, withTrialOptions } from './options';

interface TuneOptions extends TrialOptions {
  algorithm: Algorithm;
  noise: number;
  boxes?: string;
}

export function addTune(parent: Command): void {
  const command = addCommand(parent, 'tune', "search for an algorithm's best parameters")
    .argument('[clip]', 'the sky to fly a synthetic aircraft over (default: generated cloud)')
    .option('--algorithm <name>', ALGORITHMS.join(', '), checkedBy(algorithmField, upperCase), 'MOG2')
    .option('--boxes <file>', 'tune for the real objects in this table of frame, x, y, w, h instead')
    .option('--noise <sigma>', 'added noise, in grey levels', numberFor(noiseField), PAPER_TRIAL.noise);
  withTrialOptions(command).action((path: string | undefined, options: TuneOptions) =>
    runCommand(options, async (work) => {
      const settings = parseSettings(tuneSettings, { ...options, aircraft: options });
      const tuning = await tuneAlgorithm(
        path === undefined ? null : await describeClip(path),
        settings,
        work,
      );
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
