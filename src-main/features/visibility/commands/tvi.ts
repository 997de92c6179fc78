import { type Command, InvalidArgumentError } from 'commander';
import { writeWholeFile } from '#main/formats/write-whole';
import { visibilityCsv } from '#main/report/visibility-tables';
import type { ValueRange } from '#main/shared/band';
import { recogniseBand } from '#main/shared/band-names';
import { parseSettings } from '#main/shared/fields';
import { rankBands, type SceneVisibility } from '#main/shared/visibility/visibility';
import { formatTvi } from '#main/shared/wording';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { measureImagery } from '../measure-imagery';
import { valueRange, visibilitySettings } from '../settings';

interface TviOptions extends ImageryOptions {
  indices?: boolean;
  range?: Record<string, ValueRange>;
  csv?: string;
}

function addRange(text: string, ranges: Record<string, ValueRange> = {}): Record<string, ValueRange> {
  const [, band, low, high] = /^(.+)=(.+):(.+)$/.exec(text) ?? [];
  const range = valueRange.safeParse([Number(low), Number(high)]).data;
  if (!range)
    throw new InvalidArgumentError('Expected BAND=LOW:HIGH with the low end first, as in lwir=27315:32315.');
  return { ...ranges, [recogniseBand(band) ?? band]: range };
}

/** A cube's best bands are all that fit across a terminal. */
const COLUMNS_SHOWN = 10;

function describe(name: string, { tvi, targets }: SceneVisibility): string {
  if (targets.length === 0) return `${name}: no targets`;
  const bands = rankBands(tvi).slice(0, COLUMNS_SHOWN);
  const rows = targets.map((target) => [
    target.className,
    target.pixels,
    ...bands.map((band) => formatTvi(target.tvi[band])),
  ]);
  const mean = ['mean', '', ...bands.map((band) => formatTvi(tvi[band]))];
  return `${name}\n${textTable([['target', 'pixels', ...bands], ...rows, mean])}`;
}

function toJson(name: string, { tvi, localTvi, ranges, targets }: SceneVisibility): object {
  return {
    name,
    tvi,
    localTvi,
    ranking: rankBands(tvi).filter((band) => tvi[band] !== null),
    ranges,
    targets: targets.map(({ className, spectra: _, ...measured }) => ({ class: className, ...measured })),
  };
}

export default function tvi(program: Command): void {
  addImageryCommand(program, 'tvi', 'how well each band exposes each marked target')
    .option('--indices', 'rank NDVI, NDRE, GNDVI and BNDVI too')
    .option('--range <band=low:high>', 'the stored values that count as 0 and 1; may be repeated', addRange)
    .option('--csv <file>', 'also write a row for each target and band')
    .action((imagery: string, options: TviOptions) =>
      runCommand(options, async (work) => {
        const settings = parseSettings(visibilitySettings, {
          indices: options.indices,
          ranges: options.range,
        });
        const measured = await measureImagery(await findImagery(imagery, options, work), settings, work);
        if (options.csv) await writeWholeFile(options.csv, visibilityCsv(measured));
        return {
          json: { scenes: measured.map(({ scene, visibility }) => toJson(scene.name, visibility)) },
          text: measured.map(({ scene, visibility }) => describe(scene.name, visibility)).join('\n\n'),
        };
      }),
    );
}
