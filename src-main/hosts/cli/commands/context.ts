import type { Command } from 'commander';
import { aboutScene } from '#main/jobs/about-scene';
import measureContext from '#main/jobs/tasks/prediction/context';
import { CONTEXT_NAMES } from '#main/model/prediction';
import { significant } from '#main/model/wording';
import { addImageryCommand, type ImageryOptions } from '../options';
import { contextBandOption } from '../prediction-options';
import { forEachScene, runCommand } from '../run-command';
import { textTable } from '../text-table';

export default function context(program: Command): void {
  addImageryCommand(program, 'context', 'the 46 texture values from which bands are predicted')
    .addOption(contextBandOption())
    .action((imagery: string, options: ImageryOptions & { contextBand: string }) =>
      runCommand(options, async (work) => {
        const scenes = await forEachScene(imagery, options, work, async ({ name, source }, share) => ({
          name,
          context: await aboutScene(
            name,
            share.run(measureContext, { source, contextBand: options.contextBand }),
          ),
        }));
        const tables = scenes.map(({ name, context: values }) =>
          textTable([
            [name, ''],
            ...values.map((value, index) => [CONTEXT_NAMES[index], significant(value, 6)]),
          ]),
        );
        return { json: { scenes, features: CONTEXT_NAMES }, text: tables.join('\n\n') };
      }),
    );
}
