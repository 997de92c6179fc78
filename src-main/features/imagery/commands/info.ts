import type { Command } from 'commander';
import { significant } from '#main/shared/wording';
import { findStoredImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { placeImagery } from '#main/terminal/place-imagery';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import type { SceneFacts } from '../scene-statistics';
import { sceneFacts } from '../scene-statistics';

function describe({
  name,
  width,
  height,
  epsg,
  centre,
  gsd,
  quantity,
  surround,
  beside,
  bands,
}: SceneFacts): string {
  const rows = bands.map((band) => [
    band.name,
    band.sampleType,
    band.wavelengthNm ?? '–',
    band.validPixels,
    ...[band.min, band.max, band.mean].map((value) => significant(value, 5)),
  ]);
  const table = textTable([['band', 'type', 'nm', 'valid pixels', 'min', 'max', 'mean'], ...rows], 2);
  const facts = [
    `${width} x ${height} px`,
    epsg && `EPSG:${epsg}`,
    gsd && `${significant(gsd, 3)} m per pixel`,
    centre && `centre at latitude ${centre[1].toFixed(6)}, longitude ${centre[0].toFixed(6)}`,
    `values ${quantity}`,
    surround !== null && `an undeclared surround${Array.isArray(surround) ? '' : ` of ${surround}`}`,
    beside.length > 0 && `beside it ${beside.join(' and ')}`,
  ];
  return `${name}: ${facts.filter(Boolean).join(', ')}\n${table}`;
}

export default function info(program: Command): void {
  addImageryCommand(program, 'info', 'size, georeferencing and band statistics').action(
    (imagery: string, options: ImageryOptions) =>
      runCommand(options, async (work) => {
        const found = await placeImagery(
          await findStoredImagery(imagery, options, work),
          imagery,
          options,
          work.stage(0, 0),
        );
        const scenes = await work.mapSound(found, sceneFacts);
        return { json: { scenes }, text: scenes.map(describe).join('\n\n') };
      }),
  );
}
