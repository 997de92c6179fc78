import type { Command } from 'commander';
import { Option } from 'commander';
import { parseSettings, seedField } from '#main/shared/fields';
import type { GradeSettings, WeightSet } from '#main/shared/grading/grade';
import { PAPER_WEIGHTS } from '#main/shared/grading/grade';
import type { ImageryOptions } from '#main/terminal/options';
import { asNumber, checkedBy, commaList, seedOption } from '#main/terminal/options';
import { weightsField } from '../settings';

export type GradeOptions = ImageryOptions & GradeSettings;

function parseWeights(text: string): WeightSet {
  if (text === PAPER_WEIGHTS.name) return PAPER_WEIGHTS;
  const given = commaList(text).map(asNumber);
  return { name: given.join(','), weights: checkedBy(weightsField, () => given)(text) };
}

export function weightsOption(): Option {
  return new Option('--weights <a,b,c,d>', 'weights of SAC, SDC, ASC and STF')
    .argParser(parseWeights)
    .default(PAPER_WEIGHTS, 'paper');
}

export function addGradeOptions(command: Command): Command {
  return command.addOption(weightsOption()).addOption(seedOption());
}

export function gradeSettingsOf({ weights, seed }: GradeOptions): GradeSettings {
  return { weights, seed: parseSettings(seedField, seed) };
}
