import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rectangle } from './rasters';
import { scratchFolder } from './scratch';
import { sharedData } from './shared';

/** The four cloth panels of the `panels` scene, by their corners. The outlines are model-labelled. */
export const MUUFL_PANELS = Object.entries({
  blue: [
    [0.5, 6.5],
    [6.5, 4.5],
    [10, 14],
    [4, 17],
  ],
  green: [
    [6.5, 5],
    [13.5, 3],
    [16.5, 12],
    [10.5, 15.5],
  ],
  black: [
    [2.5, 20],
    [8, 18.5],
    [12, 27],
    [6.5, 30.5],
  ],
  red: [
    [7.5, 18],
    [15, 14.5],
    [19, 24],
    [12, 27],
  ],
}).map(([className, corners]) => ({ className, outline: [[[...corners, corners[0]]]] }));

/** The middles of three of them, as an analyst might mark pure pixels. */
export const MUUFL_MIDDLES = [
  { className: 'blue', outline: rectangle(3, 7, 4, 5) },
  { className: 'green', outline: rectangle(9, 5, 5, 6) },
  { className: 'black', outline: rectangle(5, 21, 4, 5) },
];

/** The pixels that detect_truth.png marks. Read as a label mask, they would be too small to be targets. */
export const MUUFL_TRUTH = [
  [2, 6],
  [6, 17],
  [10, 26],
].map(([x, y]) => ({ className: 'target', outline: rectangle(x, y, 1, 1) }));

/** A copy of a MUUFL scene whose header gives no wavelengths. */
export function withoutWavelengths(name) {
  const copy = join(scratchFolder(), name);
  const header = readFileSync(sharedData(`muufl-panels/${name}.hdr`), 'utf8');
  copyFileSync(sharedData(`muufl-panels/${name}.img`), `${copy}.img`);
  writeFileSync(`${copy}.hdr`, header.replace(/^wavelength *= *\{[^}]*\}/m, ''));
  return `${copy}.img`;
}
