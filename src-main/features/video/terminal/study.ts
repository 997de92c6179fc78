import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { describeClip } from '#main/formats/video/read-clip';
import { writeWholeFile } from '#main/formats/write-whole';
import { homeFolder } from '#main/home-folder';
import { studyCsv } from '#main/report/video-tables';
import { refuseClashes } from '#main/scenes/source-files';
import { parseSettings } from '#main/shared/fields';
import { ALGORITHMS, type Algorithm } from '#main/shared/video/subtractors';
import { STUDY_PRESETS, type Study, studyTable } from '#main/shared/video/video-study';
import { checkedBy, numberFor } from '#main/terminal/checked-options';
import { addCommand, commaList } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { algorithmField, noiseField, studyFields, studySettings } from '../settings';
import { runStudy } from '../study';
import { type TrialOptions, upperCase, withTrialOptions } from './options';

interface StudyOptions extends TrialOptions {
  preset: keyof typeof STUDY_PRESETS;
  algorithms?: Algorithm[];
  noise?: number[];
  repeats?: number;
  csv?: string;
}

function distinctList<Item>(parse: (text: string) => Item): (text: string) => Item[] {
  return (text) => [...new Set(commaList(text).map(parse))];
}

function describe(study: Study): string {
  const { byNoise, text } = study.recommendation;
  const best = byNoise.map(({ noise, algorithm }) => `${Math.round(noise)}: ${algorithm}`);
  return `${textTable(studyTable(study))}\n\nBest at each noise level: ${best.join(', ')}.\n${text}`;
}

export function addStudy(parent: Command): void {
  const command = addCommand(
    parent,
    'study',
    'compare the tuned algorithms over noise levels; run it again to resume',
  )
    .argument('[clips...]', 'the skies to fly a synthetic aircraft over (default: generated cloud)')
    .addOption(
      new Option('--preset <name>', 'the design').choices(Object.keys(STUDY_PRESETS)).default('quick'),
    )
    .option(
      '--algorithms <names>',
      `some of ${ALGORITHMS.join(',')}`,
      distinctList(checkedBy(algorithmField, upperCase)),
    )
    .option('--noise <sigmas>', 'noise levels, separated by commas', distinctList(numberFor(noiseField)))
    .option('--repeats <n>', 'sequences at each level', numberFor(studyFields.shape.repeats))
    .option('--csv <file>', 'write a row for each case');
  withTrialOptions(command).action((paths: string[], options: StudyOptions) =>
    runCommand(options, async (work) => {
      refuseClashes([options.csv], paths);
      const design = parseSettings(studySettings, {
        ...options,
        aircraft: options,
        noiseLevels: options.noise,
      });
      const backgrounds = await Promise.all(paths.map(describeClip));
      const study = await runStudy(
        { ...design, backgrounds },
        join(homeFolder(), 'Unfinished studies'),
        work,
      );
      if (options.csv) await writeWholeFile(options.csv, studyCsv(study));
      return { json: { design, ...study }, text: describe(study) };
    }),
  );
}
