import { type Command, Option } from 'commander';
import { parseSettings } from '#main/shared/fields';
import { ANY_GROUP, MODEL_KINDS, type ModelKind } from '#main/shared/prediction/prediction';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { recommendForScenes } from '../recommended-bands';
import { recommendSettings } from '../settings';

interface RecommendOptions extends ImageryOptions {
  model: string;
  group: string;
  kind?: ModelKind;
}

export default function recommend(program: Command): void {
  addImageryCommand(program, 'recommend', 'the bands to look in, best first, where nothing is labelled')
    .requiredOption('--model <file>', 'a model from `train` or the Training screen')
    .option('--group <name>', 'the target group that is sought', ANY_GROUP)
    .addOption(
      new Option('--kind <kind>', 'use this in place of the model that validated best').choices(MODEL_KINDS),
    )
    .action((imagery: string, options: RecommendOptions) =>
      runCommand(options, async (work) => {
        const settings = parseSettings(recommendSettings, options);
        const scenes = await recommendForScenes(
          await findImagery(imagery, options, work),
          options.model,
          settings,
          work,
        );
        const rows = scenes.map(({ name, bands, searchBands }) => [
          name,
          bands.join(', '),
          searchBands.join(', '),
        ]);
        return {
          json: { scenes },
          text: textTable([['scene', 'bands, best first', 'to search together'], ...rows], 3),
        };
      }),
    );
}
