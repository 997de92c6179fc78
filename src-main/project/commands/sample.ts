import { resolve } from 'node:path';
import type { Command } from 'commander';
import { addCommand, type CommonOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';

export default function sample(program: Command): void {
  addCommand(program, 'sample', 'write the generated, synthetic sample files')
    .argument('<dir>', 'the folder to write to')
    .action((dir: string, options: CommonOptions) =>
      runCommand(options, async (work) => {
        const { createSample } = await import('../sample');
        const folder = resolve(dir);
        await createSample(folder, null, work);
        return { json: { folder, synthetic: true }, text: `Wrote the synthetic sample to ${folder}` };
      }),
    );
}
