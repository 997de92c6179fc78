import type { Command } from 'commander';
import { aboutScene } from '#main/scenes/about-scene';
import { writeRaster } from '#main/scenes/write-raster';
import { parseSettings } from '#main/shared/fields';
import { findOneScene } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { formulaSettings } from '../settings';
import { describeCalc } from '../sources/calc';

export default function calc(program: Command): void {
  addImageryCommand(program, 'calc', 'band maths by band name')
    .requiredOption('--expr <formula>', 'such as "(nir - red) / (nir + red)"')
    .requiredOption('--out <tif>', 'the result, as a float32 GeoTIFF')
    .option('--name <name>', 'the name of its band', 'result')
    .action((imagery: string, options: ImageryOptions & { expr: string; out: string; name: string }) =>
      runCommand(options, async (work) => {
        const formula = parseSettings(formulaSettings, { name: options.name, expression: options.expr });
        const { source } = await findOneScene(imagery, options, work);
        await aboutScene(imagery, writeRaster(describeCalc(source, formula), options.out, {}, work));
        return { json: { out: options.out }, text: `Wrote ${options.out}.` };
      }),
    );
}
