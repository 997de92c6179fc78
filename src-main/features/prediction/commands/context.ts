import type { Command } from 'commander';
import { CONTEXT_NAMES } from '#main/shared/prediction/prediction';
import { significant } from '#main/shared/wording';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { contextOfScenes } from '../recommended-bands';
import { contextBandOption } from '../terminal/options';

export default function context(program: Command): void {
  addImageryCommand(program, 'context', 'the 46 texture values from which bands are predicted')
    .addOption(contextBandOption())
    .action((imagery: string, options: ImageryOptions & { contextBand: string }) =>
      runCommand(options, async (work) => {
        const scenes = await contextOfScenes(
          await findImagery(imagery, options, work),
          options.contextBand,
          work,
        );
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
