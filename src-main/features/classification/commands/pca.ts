import type { Command } from 'commander';
import { parseSettings } from '#main/shared/fields';
import { significant } from '#main/shared/wording';
import { numberFor } from '#main/terminal/checked-options';
import { findOneScene } from '#main/terminal/find-imagery';
import { addImageryCommand, commaList, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { writeComponents } from '../classify-imagery';
import { componentSettings, componentsField } from '../settings';

interface PcaOptions extends ImageryOptions {
  out: string;
  components?: number;
  use?: string[];
}

export default function pca(program: Command): void {
  addImageryCommand(program, 'pca', 'principal components')
    .requiredOption('--out <tif>', 'the components, as a float32 GeoTIFF')
    .option('--components <n>', 'how many to keep (default: all)', numberFor(componentsField))
    .option('--use <bands>', 'these bands and indices only', commaList)
    .action((imagery: string, options: PcaOptions) =>
      runCommand(options, async (work) => {
        const settings = parseSettings(componentSettings, { bands: options.use, count: options.components });
        const found = await writeComponents(
          await findOneScene(imagery, options, work),
          settings,
          options.out,
          work,
        );
        const rows = found.components.map(({ variance, share }, at) => [
          `pc${at + 1}`,
          significant(variance, 4),
          `${(100 * share).toFixed(2)} %`,
        ]);
        return {
          json: found,
          text: textTable([['component', 'variance', 'share'], ...rows]),
        };
      }),
    );
}
