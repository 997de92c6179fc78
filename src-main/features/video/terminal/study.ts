import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { describeClip } from '#main/formats/video/read-clip';
import { writeWholeFile } from '#main/formats/write-whole';
import { studyCsv } from '#main/report/video-tables';
import { ALGORITHMS, type Algorithm } from '#main/shared/video/subtractors';
import { STUDY_PRESETS, type Study, studyTable } from '#main/shared/video/video-study';
import { addCommand, commaList, integerIn, numberIn } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { runStudy } from '../study';
import { aircraftOf, oneOf, refuseOverwriting, type TrialOptions, withTrialOptions } from './options';

interface StudyOptions extends TrialOptions {
  preset: keyof typeof STUDY_PRESETS;
  algorithms?: Algorithm[];
  noise?: number[];
  repeats?: number;
  csv?: string;
}

function listOf<Item>(parse: (text: string) => Item): (text: string) => Item[] {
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
    .option('--algorithms <names>', `some of ${ALGORITHMS.join(',')}`, listOf(oneOf(ALGORITHMS)))
    .option('--noise <sigmas>', 'noise levels, separated by commas', listOf(numberIn(0, 255)))
    .option('--repeats <n>', 'sequences at each level', integerIn(1, 1000))
    .option('--csv <file>', 'write a row for each case');
  withTrialOptions(command).action((paths: string[], options: StudyOptions) =>
    runCommand(options, async (work) => {
      await refuseOverwriting(paths, [options.csv]);
      const preset = STUDY_PRESETS[options.preset];
      const design = {
        algorithms: options.algorithms ?? preset.algorithms,
        noiseLevels: options.noise ?? preset.noiseLevels,
        repeats: options.repeats ?? preset.repeats,
        side: options.side ?? preset.side,
        frames: options.frames ?? preset.frames,
        aircraft: aircraftOf(options),
        weighting: options.weighting,
        stop: options.stop,
        seed: options.seed,
      };
      const backgrounds = await Promise.all(paths.map(describeClip));
      const { Home } = await import('#main/project/home');
      const study = await runStudy(
        { ...design, backgrounds },
        join(dirname(new Home().ownProject), 'Unfinished studies'),
        work,
      );
      if (options.csv) await writeWholeFile(options.csv, studyCsv(study));
      return { json: { design, ...study }, text: describe(study) };
    }),
  );
}
