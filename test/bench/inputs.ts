import { copyFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData } from '../support/shared';
import { input } from './measure';

/** MUCAD's 23 captures, repeated under new names up to `count`. */
export function mucadCopies(count) {
  return input(`mucad-${count}`, (folder) => {
    const names = readdirSync(sharedData('mucad/targets')).map((file) => file.replace('.png', ''));
    for (const part of ['captures', 'targets']) mkdirSync(join(folder, part), { recursive: true });
    copyFileSync(sharedData('mucad/labels.yaml'), join(folder, 'labels.yaml'));
    for (let copy = 0; copy < count; copy++) {
      const name = names[copy % names.length];
      const files = ['vis', 'blue', 'green', 'red', 'eir', 'nir', 'lwir'].map(
        (band) => `captures/${name}_${band}.png`,
      );
      for (const file of [...files, `targets/${name}.png`]) {
        symlinkSync(
          sharedData(`mucad/${file}`),
          join(folder, file.replace(name, name.replace(/\d+$/, `${copy}`))),
        );
      }
    }
  });
}
