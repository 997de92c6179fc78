import { resolve } from 'node:path';
import type { Command } from 'commander';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import { counted } from '#main/shared/wording';
import { numberFor } from '#main/terminal/checked-options';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { oneFlight } from '#main/terminal/place-imagery';
import { type Output, runCommand } from '#main/terminal/run-command';
import { mosaicGsd } from '../settings';

type MosaicOptions = ImageryOptions & { out: string; gsd?: number; flight?: string };

async function mosaic(imagery: string, options: MosaicOptions, work: Work): Promise<Output> {
  const { out, gsd, flight } = options;
  if (!TIFF_FILE.test(out)) throw new InputError(`${out}: expected a name that ends in .tif for the mosaic.`);
  const { mosaicImagery } = await import('../mosaic-imagery');
  const scenes = oneFlight(
    await findImagery(imagery, options, work),
    imagery,
    { wanted: flight, option: '--flight' },
    work,
  );
  const written = await mosaicImagery(scenes, { out: resolve(out), gsd }, work);
  return {
    json: written,
    text: `Wrote ${out}: ${written.width} x ${written.height} px of ${written.gsd} m, from ${counted(written.scenesUsed, 'scene')}.`,
  };
}

export default function mosaicCommand(program: Command): void {
  addImageryCommand(program, 'mosaic', 'join a flight’s captures into one map')
    .requiredOption('--out <tif>', 'the GeoTIFF to write')
    .option('--gsd <metres>', 'the side of a pixel (default: that of the captures)', numberFor(mosaicGsd))
    .option(
      '--flight <name>',
      'which flight of a card, by the name that `place` gives it (default: the longest)',
    )
    .action((imagery: string, options: MosaicOptions) =>
      runCommand(options, (work) => mosaic(imagery, options, work)),
    );
}
