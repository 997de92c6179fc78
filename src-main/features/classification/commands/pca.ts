import type { Command } from 'commander';
import { aboutScene } from '#main/scenes/about-scene';
import { registered } from '#main/scenes/register-scene';
import { writeRaster } from '#main/scenes/write-raster';
import { significant } from '#main/shared/wording';
import { findOneScene } from '#main/terminal/one-scene';
import { addImageryCommand, commaList, type ImageryOptions, integerIn } from '#main/terminal/options';
import { inline, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { describeComponents } from '../sources/components';
import findComponents from '../tasks/components';

interface PcaOptions extends ImageryOptions {
  out: string;
  components?: number;
  use?: string[];
}

export default function pca(program: Command): void {
  addImageryCommand(program, 'pca', 'principal components')
    .requiredOption('--out <tif>', 'the components, as a float32 GeoTIFF')
    .option('--components <n>', 'how many to keep (default: all)', integerIn(1, 4096))
    .option('--use <bands>', 'these bands and indices only', commaList)
    .action((imagery: string, options: PcaOptions) =>
      runCommand(options, async (work) => {
        const { scene, info, sized } = await findOneScene(imagery, options, work);
        const source = await registered(scene, info, inline(work).stage(0, 0));
        const request = { source, bands: options.use ?? null, count: options.components ?? null };
        const { space, variances, standardised } = await aboutScene(
          imagery,
          inline(work).stage(0, 0.1).run(findComponents, request),
        );
        // The low bits of a float component are noise, so compressing would take most of the time and save a tenth.
        await writeRaster(
          describeComponents({ source, space }),
          options.out,
          { compress: false },
          sized.stage(0.1, 1),
        );
        const total = variances.reduce((sum, variance) => sum + variance);
        const size = space.bands.length;
        const components = variances.slice(0, options.components).map((variance, at) => ({
          variance,
          share: variance / total,
          weights: [...space.components.matrix.subarray(at * size, (at + 1) * size)],
        }));
        const rows = components.map(({ variance, share }, at) => [
          `pc${at + 1}`,
          significant(variance, 4),
          `${(100 * share).toFixed(2)} %`,
        ]);
        return {
          json: { bands: space.bands, standardised, components },
          text: textTable([['component', 'variance', 'share'], ...rows]),
        };
      }),
    );
}
