import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rectangle } from './rasters';
import { scratchFolder } from './scratch';
import { sharedData } from './shared';

/** Three cloth panels of the `panels` scene. The rectangles are model-labelled. */
export const MUUFL_PANELS = [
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
