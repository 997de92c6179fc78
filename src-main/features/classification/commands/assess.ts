import type { Command } from 'commander';
import { addCommand, type CommonOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { assessMap } from '../classify-imagery';
import { describeAccuracy } from '../terminal/accuracy-text';

export default function assess(program: Command): void {
  addCommand(program, 'assess', 'compare a class map with reference regions or with another map')
    .argument('<map>', 'a class map')
    .requiredOption('--reference <file>', 'polygons, points, or a raster on the same grid')
    .option('--field <name>', 'the attribute that holds the class')
    .action((mapPath: string, options: CommonOptions & { reference: string; field?: string }) =>
      runCommand(options, async (work) => {
        const accuracy = await assessMap(mapPath, options.reference, options.field, work);
        return { json: { accuracy }, text: describeAccuracy(accuracy) };
      }),
    );
}
