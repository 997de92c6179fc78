import { InvalidArgumentError, Option } from 'commander';
import type { GroupMembers } from '#main/analysis/prediction/training-set';
import { recogniseBand } from '#main/shared/band-names';
import type { FoundScene } from '#main/shared/scene';
import { presetGroup } from '#main/shared/targets/target-groups';
import { commaList } from '#main/terminal/options';
import type { LabelledScene } from '../train-predictor';

export function contextBandOption(): Option {
  return new Option('--context-band <band>', 'the band whose texture describes the ground')
    .argParser((text) => recogniseBand(text) ?? text)
    .default('vis');
}

export function defineGroupOption(): Option {
  return new Option(
    '--define <group=classes>',
    'a target group of your own, as in nets=net2d,net3d; may be repeated',
  ).argParser((text, earlier: GroupMembers = {}): GroupMembers => {
    const [, group, classes] = /^([^=]+)=(.+)$/.exec(text) ?? [];
    if (!group) throw new InvalidArgumentError('Expected GROUP=CLASS,CLASS.');
    return { ...earlier, [group.trim()]: commaList(classes) };
  });
}

/** The preset groups of these classes, and then the user's own. */
export function groupsOfClasses(classNames: string[], defined: GroupMembers = {}): GroupMembers {
  const presets = [...new Set(classNames.flatMap((name) => presetGroup(name) ?? []))].sort();
  return {
    ...Object.fromEntries(
      presets.map((group) => [group, classNames.filter((name) => presetGroup(name) === group)]),
    ),
    ...defined,
  };
}

export function labelledAmong(scenes: FoundScene[]): LabelledScene[] {
  return scenes
    .filter(({ labelsPath }) => labelsPath !== null)
    .map((scene) => ({ name: scene.name, flight: scene.flight, site: scene.site, input: scene }));
}
