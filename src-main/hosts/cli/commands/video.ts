import type { Command } from 'commander';
import { addDetect } from '../video/detect';
import { addStudy } from '../video/study';
import { addTune } from '../video/tune';

export default function video(program: Command): void {
  const parent = program.command('video').description('find small aircraft in sky video');
  for (const add of [addDetect, addTune, addStudy]) add(parent);
}
