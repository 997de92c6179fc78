import type { Command } from 'commander';
import statistics from '#main/jobs/tasks/imagery/statistics';
import { significant } from '#main/model/wording';
import { addImageryCommand, type ImageryOptions } from '../options';
import { forEachScene, runCommand } from '../run-command';
import { textTable } from '../text-table';

type SceneFacts = { name: string } & Awaited<ReturnType<typeof statistics.run>>;

function describe({ name, width, height, epsg, bands }: SceneFacts): string {
  const rows = bands.map((band) => [
    band.name,
    band.sampleType,
    band.wavelengthNm ?? '–',
    band.validPixels,
    ...[band.min, band.max, band.mean].map((value) => significant(value, 5)),
  ]);
  const table = textTable([['band', 'type', 'nm', 'valid pixels', 'min', 'max', 'mean'], ...rows], 2);
  return `${name}: ${width} x ${height} px${epsg ? `, EPSG:${epsg}` : ''}\n${table}`;
}

export default function info(program: Command): void {
  addImageryCommand(program, 'info', 'size, georeferencing and band statistics').action(
    (imagery: string, options: ImageryOptions) =>
      runCommand(options, async (work) => {
        const scenes = await forEachScene(imagery, options, work, async ({ name, source }, share) => ({
          name,
          ...(await share.run(statistics, source)),
        }));
        return { json: { scenes }, text: scenes.map(describe).join('\n\n') };
      }),
  );
}
