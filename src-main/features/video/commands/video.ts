import type { Command } from 'commander';
import { addDetect } from '../terminal/detect';
import { addStudy } from '../terminal/study';
import { addTune } from '../terminal/tune';

export default function video(program: Command): void {
  const parent = program.command('video').description('find small aircraft in sky video');
  for (const add of [addDetect, addTune, addStudy]) add(parent);
}
