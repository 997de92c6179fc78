import { color } from 'd3-color';
import * as z from 'zod';
import { InputError } from '#main/shared/input-error';
import { AsyncCache } from '../cache';
import { stampOf } from '../file-set';
import { readText } from '../read-text';
import { fieldOf, readYaml } from '../read-yaml';

/** Class names by mask colour, 0xRRGGBB. */
export type LabelPalette = Map<number, string>;

const level = z
  .union([z.number(), z.string().trim().regex(/^\d+$/).transform(Number)])
  .pipe(z.int().min(0).max(255));
const cssColour = z.string().transform((text) => {
  const parsed = color(text)?.rgb();
  return parsed ? [parsed.r, parsed.g, parsed.b] : text.split(',');
});
const channels = z.union([level.transform((grey) => [grey, grey, grey]), cssColour, z.array(z.unknown())]);
const colour = channels.transform((list): unknown[] => list).pipe(z.array(level).min(3).max(4));

/** CVAT's labelmap.txt, with a line of `name:red,green,blue:parts:actions` per class. */
async function readLabelMap(path: string): Promise<Record<string, string>> {
  const lines = (await readText(path)).split(/\r?\n/).filter((line) => line.trim() && !line.startsWith('#'));
  return Object.fromEntries(lines.map((line) => line.split(':').slice(0, 2)));
}

/** A map of class name to colour, at the top of the file or under `categories`. */
async function parsePalette(path: string): Promise<LabelPalette> {
  const document = /\.txt$/i.test(path) ? await readLabelMap(path) : await readYaml(path);
  const classes = z.record(z.string(), z.unknown()).safeParse(fieldOf(document, 'categories') ?? document);
  if (!classes.success)
    throw new InputError(`${path}: expected a line such as "car: [255, 204, 51]" per class.`);

  const palette: LabelPalette = new Map();
  for (const [name, value] of Object.entries(classes.data)) {
    const parsed = colour.safeParse(value);
    if (!parsed.success) {
      throw new InputError(
        `${path}: expected [red, green, blue] in 0..255 for "${name}", got ${JSON.stringify(value)}.`,
      );
    }
    const [red, green, blue] = parsed.data;
    const packed = (red << 16) | (green << 8) | blue;
    if (palette.has(packed))
      throw new InputError(`${path}: "${palette.get(packed)}" and "${name}" share a colour.`);
    palette.set(packed, name.trim());
  }
  return palette;
}

const palettes = new AsyncCache<LabelPalette>('label palette');

/** Every capture of a flight names the same file, so it is parsed once. */
export function readLabelPalette(path: string): Promise<LabelPalette> {
  return palettes.fetch(`${path} ${stampOf(path)}`, 0, () => parsePalette(path));
}
