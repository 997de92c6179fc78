import type { Command } from 'commander';
import { counted, significant } from '#main/shared/wording';
import { findWithPanels, inputFilesOf } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { textTable } from '#main/terminal/text-table';
import { type CalibratedScene, calibrateScenes } from '../calibrate-scenes';

function describe(scenes: CalibratedScene[]): string {
  const names = [...new Set(scenes.flatMap(({ bands }) => bands.map(({ name }) => name)))];
  const rows = scenes.map(({ name, isPanel, quantity, light, bands }) => [
    isPanel ? `${name} (panel)` : name,
    quantity,
    light,
    ...names.map((band) => significant(bands.find((one) => one.name === band)?.mean, 4)),
  ]);
  return textTable([['scene', 'values', 'light', ...names.map((name) => `mean ${name}`)], ...rows], 3);
}

export default function calibrate(program: Command): void {
  addImageryCommand(
    program,
    'calibrate',
    'write a raw card’s captures as reflectance, with their bands in register',
  )
    .requiredOption('--out <dir>', 'a folder, for one GeoTIFF of each capture')
    .action((imagery: string, options: ImageryOptions & { out: string }) =>
      runCommand(options, async (work) => {
        work.runner.warmUp?.();
        const found = await findWithPanels(imagery, options, work);
        const scenes = await calibrateScenes(found, options.out, inputFilesOf(found), work);
        return {
          json: { scenes },
          text: `${describe(scenes)}\nWrote ${counted(scenes.length, 'capture')} to ${options.out}.`,
        };
      }),
    );
}
