import { type Command, InvalidArgumentError } from 'commander';
import type { ClassCodes } from '#main/analysis/classification/assess';
import {
  addCommand,
  addOutlineOptions,
  type CommonOptions,
  commaList,
  type OutlineFlags,
  outlineChoiceOf,
} from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { assessMap } from '../classify-imagery';
import { describeAccuracy } from '../terminal/accuracy-text';

type AssessOptions = CommonOptions & OutlineFlags & { reference: string; codes?: ClassCodes };

function parseCodes(text: string): ClassCodes {
  return commaList(text).map((pair) => {
    const [, name, code] = /^(.+?)\s*=\s*(-?\d+|none)$/i.exec(pair) ?? [];
    if (!name) throw new InvalidArgumentError(`Expected pairs such as grass=1 or water=none, got "${pair}".`);
    return [name, /none/i.test(code) ? null : Number(code)];
  });
}

export default function assess(program: Command): void {
  addOutlineOptions(
    addCommand(program, 'assess', 'compare a class map with reference regions or with another map'),
  )
    .argument('<map>', 'a class map')
    .requiredOption('--reference <file>', 'polygons, points, or a raster on the same grid')
    .option('--codes <pairs>', 'the map’s code for reference classes, as in grass=1,water=none', parseCodes)
    .action((mapPath: string, options: AssessOptions) =>
      runCommand(options, async (work) => {
        const accuracy = await assessMap(
          mapPath,
          options.reference,
          outlineChoiceOf(options),
          options.codes,
          work,
        );
        return { json: { accuracy }, text: describeAccuracy(accuracy) };
      }),
    );
}
