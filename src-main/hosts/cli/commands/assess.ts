import type { Command } from 'commander';
import assessMap from '#main/jobs/tasks/classification/assess';
import { describeAccuracy } from '../accuracy-text';
import { addCommand, type CommonOptions } from '../options';
import { inline, runCommand } from '../run-command';

export default function assess(program: Command): void {
  addCommand(program, 'assess', 'compare a class map with reference regions or with another map')
    .argument('<map>', 'a class map')
    .requiredOption('--reference <file>', 'polygons, points, or a raster on the same grid')
    .option('--field <name>', 'the attribute that holds the class')
    .action((mapPath: string, options: CommonOptions & { reference: string; field?: string }) =>
      runCommand(options, async (work) => {
        const { accuracy, warnings } = await inline(work).run(assessMap, {
          mapPath,
          reference: options.reference,
          field: options.field,
        });
        work.warn(warnings);
        return { json: { accuracy }, text: describeAccuracy(accuracy) };
      }),
    );
}
