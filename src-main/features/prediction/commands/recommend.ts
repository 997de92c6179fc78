import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { ANY_GROUP, MODEL_KINDS, type ModelKind, UNFAMILIAR } from '#main/shared/prediction/prediction';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { forEachScene, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import recommendBands from '../tasks/recommend';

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
        const { group, kind } = options;
        // A queue's worker has another working folder.
        const model = resolve(options.model);
        const scenes = await forEachScene(imagery, options, work, async ({ name, source }, subwork) => ({
          name,
          ...(await subwork.run(recommendBands, { name, source, model, group, kind })),
        }));
        work.warn(scenes.filter(({ unfamiliar }) => unfamiliar).map(({ name }) => `${name}: ${UNFAMILIAR}`));
        const rows = scenes.map(({ name, bands }) => [name, bands.join(', ')]);
        return { json: { scenes }, text: textTable([['scene', 'bands, best first'], ...rows], 2) };
      }),
    );
}
