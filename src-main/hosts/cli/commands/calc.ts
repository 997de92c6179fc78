import type { Command } from 'commander';
import { aboutScene } from '#main/jobs/about-scene';
import { describeCalc } from '#main/jobs/sources/calc';
import { writeRaster } from '#main/jobs/write-raster';
import { findOneScene } from '../one-scene';
import { addImageryCommand, type ImageryOptions } from '../options';
import { runCommand } from '../run-command';

export default function calc(program: Command): void {
  addImageryCommand(program, 'calc', 'band maths by band name')
    .requiredOption('--expr <formula>', 'such as "(nir - red) / (nir + red)"')
    .requiredOption('--out <tif>', 'the result, as a float32 GeoTIFF')
    .option('--name <name>', 'the name of its band', 'result')
    .action((imagery: string, options: ImageryOptions & { expr: string; out: string; name: string }) =>
      runCommand(options, async (work) => {
        const { scene, sized } = await findOneScene(imagery, options, work);
        await aboutScene(
          imagery,
          writeRaster(
            describeCalc(scene.source, { name: options.name, expression: options.expr }),
            options.out,
            {},
            sized,
          ),
        );
        return { json: { out: options.out }, text: `Wrote ${options.out}.` };
      }),
    );
}
