import type { Command } from 'commander';
import readInfo from '#main/scenes/tasks/info';
import type { RasterInfo } from '#main/shared/raster';
import { significant } from '#main/shared/wording';
import { sizedFor } from '#main/terminal/one-scene';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { forEachScene, runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { sceneStatistics } from '../scene-statistics';

type SceneFacts = Omit<RasterInfo, 'bands'> & {
  name: string;
  bands: Awaited<ReturnType<typeof sceneStatistics>>;
};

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
        const scenes = await forEachScene(imagery, options, work, async ({ name, source }, subwork) => {
          const info = await subwork.run(readInfo, source);
          return { name, ...info, bands: await sceneStatistics(source, info, sizedFor(info, subwork, work)) };
        });
        return { json: { scenes }, text: scenes.map(describe).join('\n\n') };
      }),
  );
}
