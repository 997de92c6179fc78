import { resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '#main/shared/wording';
import { addImageryCommand, type ImageryOptions, integerIn } from '#main/terminal/options';
import { findImagery, runCommand } from '#main/terminal/run-command';
import { cutScenes } from '../cut-scenes';

interface CutOptions extends ImageryOptions {
  out: string;
  size: number;
  stride?: number;
  rotate?: boolean;
}

export default function cut(program: Command): void {
  addImageryCommand(program, 'cut', 'cut a marked orthophoto into captures that each hold a target')
    .requiredOption('--out <dir>', 'a new folder for the data set')
    .option('--size <px>', 'a capture’s side', integerIn(16, 4096), 512)
    .option('--stride <px>', 'the step between windows (default: half the size)', integerIn(1, 4096))
    .option('--rotate', 'also cut windows turned by 45°')
    .action((imagery: string, options: CutOptions) =>
      runCommand(options, async (work) => {
        const settings = {
          side: options.size,
          stride: options.stride ?? options.size >> 1,
          rotate: options.rotate ?? false,
        };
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
