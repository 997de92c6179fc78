import type { Command } from 'commander';
import { Option } from 'commander';
import { parseSettings, seedField } from '#main/shared/fields';
import type { GradeSettings, WeightSet } from '#main/shared/grading/grade';
import { BUILT_IN_WEIGHTS } from '#main/shared/grading/grade';
import { checkedBy } from '#main/terminal/checked-options';
import type { ImageryOptions } from '#main/terminal/options';
import { asNumber, commaList, seedOption } from '#main/terminal/options';
import { weightsField } from '../settings';

export type GradeOptions = ImageryOptions & GradeSettings;

function parseWeights(text: string): WeightSet {
  if ([BUILT_IN_WEIGHTS.name, 'paper'].includes(text)) return BUILT_IN_WEIGHTS;
  const given = commaList(text).map(asNumber);
  return { name: given.join(','), weights: checkedBy(weightsField, () => given)(text) };
}

export function weightsOption(): Option {
  return new Option('--weights <a,b,c,d>', 'weights of SAC, SDC, ASC and STF')
    .argParser(parseWeights)
    .default(BUILT_IN_WEIGHTS, BUILT_IN_WEIGHTS.name);
}

export function addGradeOptions(command: Command): Command {
  return command.addOption(weightsOption()).addOption(seedOption());
}

export function gradeSettingsOf({ weights, seed }: GradeOptions): GradeSettings {
  return { weights, seed: parseSettings(seedField, seed) };
}
