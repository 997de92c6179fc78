import { join } from 'node:path';
import { type Command, Option } from 'commander';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { aboutScene } from '#main/scenes/about-scene';
import { unalignedWarnings } from '#main/scenes/register-scene';
import { describeWarped } from '#main/scenes/sources/warped';
import alignBands from '#main/scenes/tasks/align';
import readInfo from '#main/scenes/tasks/info';
import { writeRaster } from '#main/scenes/write-raster';
import { MOTIONS, type SceneAlignment } from '#main/shared/imagery/alignment';
import { InputError } from '#main/shared/input-error';
import { sizedFor } from '#main/terminal/one-scene';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { findImagery, inline, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';

function describe({ name, bands, reference }: SceneAlignment & { name: string }): string {
  const rows = bands.map((band) => [
    band.name,
    ...[...band.offset, band.correlationBefore, band.correlation].map((value) => value.toFixed(2)),
  ]);
  return `${name}, aligned to ${reference}\n${textTable([['band', 'right, px', 'down, px', 'correlation before', 'after'], ...rows])}`;
}

export default function align(program: Command): void {
  addImageryCommand(program, 'align', 'bring a scene’s bands into register')
    .requiredOption('--out <path>', 'a GeoTIFF, or a folder for several captures')
    .addOption(
      new Option('--motion <kind>', 'default: homography, or translation for an orthophoto').choices(MOTIONS),
    )
    .option('--reference <band>', 'the band that stays still (default: green)')
    .action((imagery: string, options: ImageryOptions & AlignOptions & { out: string }) =>
      runCommand(options, async (work) => {
        const { out, motion, reference } = options;
        const found = await findImagery(imagery, options, work);
        if (found.length > 1 && /\.g?tiff?$/i.test(out)) {
          throw new InputError(
            `${imagery}: holds ${found.length} captures, and ${out} takes one. Give a folder as --out, or the files of one capture.`,
          );
        }
        const scenes = await (found.length > 1 ? work : inline(work)).mapSound(
          found,
          async ({ name, source }, subwork) => {
            const { warps, ...alignment } = await aboutScene(
              name,
              subwork.stage(0, 0.6).run(alignBands, { source, motion, reference }),
            );
            const info = await subwork.stage(0.6, 0.6).run(readInfo, source);
            await writeRaster(
              describeWarped({ source, warps }),
              found.length > 1 ? join(out, `${name}.tif`) : out,
              {},
              sizedFor(info, subwork.stage(0.6, 1), work),
            );
            subwork.warn(unalignedWarnings(name, alignment));
            return { name, ...alignment };
          },
        );
        return { json: found.length > 1 ? { scenes } : scenes[0], text: scenes.map(describe).join('\n\n') };
      }),
    );
}
