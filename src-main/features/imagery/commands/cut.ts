import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseSettings } from '#main/shared/fields';
import { counted } from '#main/shared/wording';
import { numberFor } from '#main/terminal/checked-options';
import { findImagery } from '#main/terminal/find-imagery';
import { addImageryCommand, type ImageryOptions } from '#main/terminal/options';
import { runCommand } from '#main/terminal/run-command';
import { cutScenes } from '../cut-scenes';
import { cutFields, cutSettings } from '../settings';

interface CutOptions extends ImageryOptions {
  out: string;
  size: number;
  stride?: number;
  rotate?: boolean;
}

export default function cut(program: Command): void {
  addImageryCommand(program, 'cut', 'cut a marked orthophoto into captures that each hold a target')
    .requiredOption('--out <dir>', 'a new folder for the data set')
    .option('--size <px>', 'a capture’s side', numberFor(cutFields.shape.side), 512)
    .option(
      '--stride <px>',
      'the step between windows (default: half the size)',
      numberFor(cutFields.shape.stride),
    )
    .option('--rotate', 'also cut windows turned by 45°')
    .action((imagery: string, options: CutOptions) =>
      runCommand(options, async (work) => {
        const settings = parseSettings(cutSettings, { ...options, side: options.size });
        const captures = await cutScenes(
          await findImagery(imagery, options, work),
          resolve(options.out),
          settings,
          work,
        );
        return { json: { captures }, text: `Wrote ${counted(captures, 'capture')} to ${options.out}.` };
      }),
    );
}
