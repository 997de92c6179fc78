import type { Command } from 'commander';
import { describeCalc } from '#main/jobs/sources/calc';
import { writeRaster } from '#main/jobs/write-raster';
import { findOneScene } from '../one-scene';
import { addImageryCommand, type ImageryOptions } from '../options';
import { runCommand } from '../run-command';

export default function calc(program: Command): void {
  addImageryCommand(program, 'calc', 'band maths, by band name')
    .requiredOption('--expr <expression>', 'such as "(nir - red) / (nir + red)"')
    .requiredOption('--out <tif>', 'the GeoTIFF to write')
    .option('--overviews', 'store overviews too')
    .action((imagery: string, options: ImageryOptions & { expr: string; out: string; overviews?: boolean }) =>
      runCommand(options, async (work) => {
        const { expr: expression, out } = options;
        const { scene, sized } = await findOneScene(imagery, options, work);
        const source = describeCalc(scene.source, { name: expression, expression });
        await writeRaster(source, out, { overviews: options.overviews ? 'mean' : undefined }, sized);
        return { json: { out, expression }, text: `Wrote ${out}` };
      }),
    );
}
