import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '#main/shared/random';
import { scratchFolder } from './scratch';

/** Each is the centre of one of the default filters, and none is equidistant among three to six. */
export const TELLING_NM = [553, 833, 1267];

/**
 * Synthetic spectra of eight classes, which differ only in whether each of three narrow absorptions is there.
 * Brightness, slope and noise vary within a class. The shallower `depth` is, the more the classes overlap.
 */
export function madeUpLibrary({ count = 160, depth = 0.2, stepNm = 5 } = {}) {
  const random = seededRandom(3);
  const wavelengthsNm = Array.from({ length: 1400 / stepNm + 1 }, (_, at) => 350 + stepNm * at);
  const rows = Array.from({ length: count }, (_, row) => {
    const level = 0.5 + 0.08 * random();
    const slope = 0.04 * (random() - 0.5);
    const dips = TELLING_NM.filter((_, bit) => ((row % 8) >> bit) & 1);
    return wavelengthsNm.map((nm) =>
      dips.reduce(
        (value, centre) => value - depth * Math.exp(-(((nm - centre) / 15) ** 2)),
        level + (slope * (nm - 1000)) / 700 + 0.04 * (random() - 0.5),
      ),
    );
  });
  return {
    name: 'made-up',
    wavelengthsNm,
    bandNames: null,
    groups: null,
    names: rows.map((_, row) => `s${row}`),
    fields: { class: rows.map((_, row) => `kind ${row % 8}`) },
    values: Float32Array.from(rows.flat()),
  };
}

export function libraryCsv({ wavelengthsNm, names, fields, values }) {
  const rowOf = (row) => values.subarray(row * wavelengthsNm.length, (row + 1) * wavelengthsNm.length);
  return [
    ['name', 'class', ...wavelengthsNm],
    ...names.map((name, row) => [name, fields.class[row], ...Array.from(rowOf(row), (v) => v.toFixed(4))]),
  ].join('\n');
}

/** Writes a file into a folder of its own, which goes when the test ends. */
export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
