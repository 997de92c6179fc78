import { type Command, Option } from 'commander';
import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import { parseSettings } from '#main/shared/fields';
import { MOTIONS } from '#main/shared/imagery/alignment';
import { InputError } from '#main/shared/input-error';
import { findStoredImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import type { NamedAlignment } from '../align-scenes';
import { alignScenes } from '../align-scenes';
import { alignSettings } from '../settings';

function describe({ name, bands, reference }: NamedAlignment): string {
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
        const { out } = options;
        const settings = parseSettings(alignSettings, options);
        const found = await findStoredImagery(imagery, options, work);
        if (found.length > 1 && TIFF_FILE.test(out)) {
          throw new InputError(
            `${imagery}: holds ${found.length} captures, and ${out} takes one. Give a folder as --out, or the files of one capture.`,
          );
        }
        const scenes = await alignScenes(found, out, { ...settings, asStored: options.asStored }, work);
        return { json: found.length > 1 ? { scenes } : scenes[0], text: scenes.map(describe).join('\n\n') };
      }),
    );
}
