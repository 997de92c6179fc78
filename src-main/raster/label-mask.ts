import type { LabelPalette } from '#main/formats/captures/label-palette';
import { readCategoryNames } from '#main/formats/category-names';
import { PICTURE_FILE, readPictureSamples } from '#main/formats/picture/read-picture';
import { regionKernels } from '#main/kernels/regions';
import { InputError } from '#main/shared/input-error';
import type { TargetShape } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import { connectRuns, maskOfRuns, pixelsInRuns, type Run } from './connected-regions';
import { type LabelledGrid, readRasterRuns } from './label-raster';
import { traceOutline } from './trace-outline';

export interface Labels {
  targets: (TargetShape & { note?: string })[];
  /** `#rrggbb` by class name, where the labels give one. */
  colours: Record<string, string>;
  warnings: string[];
}

/** Smaller regions are slips of the labelling tool, and stay background. */
const MIN_TARGET_PIXELS = 5;
/** More than this and the file is a photograph, not a mask. */
const MAX_RUNS = 2_000_000;
const MAX_UNNAMED_COLOURS = 64;
const COLOURS_LISTED = 5;

const toHex = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;
const isGrey = (colour: number): boolean => colour === (colour & 255) * 0x010101;
const greyOf = (colour: number): number =>
  Math.round(0.299 * (colour >> 16) + 0.587 * ((colour >> 8) & 255) + 0.114 * (colour & 255));

async function readRuns(path: string, scene: LabelledGrid): Promise<Run[]> {
  if (!PICTURE_FILE.test(path)) return readRasterRuns(path, scene);
  const { samples, width, height, channels } = await readPictureSamples(path);
  // A 16-bit mask holds either small class numbers or colours scaled by 257; the low byte serves both.
  if (!(samples instanceof Uint8Array) && samples.some((value) => value > 255 && value % 257 !== 0))
    throw new InputError(
      `${path}: a 16-bit mask with class numbers above 255. Number its classes from 1 to 255.`,
    );
  const bytes = samples instanceof Uint8Array ? samples : new Uint8Array(samples);
  if (width !== scene.width || height !== scene.height) {
    throw new InputError(
      `${path}: the mask is ${width} x ${height} px, but its scene is ${scene.width} x ${scene.height}.`,
    );
  }
  let packed = new Int32Array(4 * 4096);
  const count = regionKernels.colourRuns(bytes, width, height, channels, packed);
  if (count > MAX_RUNS) throw new InputError(`${path}: too finely patterned to be a label mask.`);
  if (4 * count > packed.length) {
    packed = new Int32Array(4 * count);
    regionKernels.colourRuns(bytes, width, height, channels, packed);
  }
  return Array.from({ length: count }, (_, run) => {
    const [y, start, end, label] = packed.subarray(4 * run, 4 * run + 4);
    return { y, start, end, label };
  });
}

/** A mask saved as grey shows each label colour as its brightness. Two that look alike stay unknown. */
function asGrey(palette: LabelPalette): LabelPalette {
  const entries = [...palette].map(([colour, name]): [number, string] => [greyOf(colour) * 0x010101, name]);
  const distinct = entries.filter(([grey]) => entries.filter(([other]) => other === grey).length === 1);
  return new Map([...distinct, ...palette]);
}

function unknownColours(path: string, runs: Run[]): string {
  const pixels = new Map<number, number>();
  for (const { label, start, end } of runs) pixels.set(label, (pixels.get(label) ?? 0) + end - start);
  const listed = [...pixels]
    .sort((a, b) => b[1] - a[1])
    .map(([colour, count]) => `${toHex(colour)} (${count} px)`);
  const more = listed.length > COLOURS_LISTED ? ` and ${listed.length - COLOURS_LISTED} more` : '';
  return `${path}: unknown label colour ${listed.slice(0, COLOURS_LISTED).join(', ')}${more}, left as background.`;
}

/** A raster's own names for its class numbers come first, then a file of colours. Else each colour is a class. */
async function paletteOf(path: string, palettePath: string | null, used: number[]): Promise<LabelPalette> {
  const categories = await readCategoryNames(path);
  const named = categories.flatMap((name, code): [number, string][] =>
    name ? [[code * 0x010101, name]] : [],
  );
  if (named.length > 0 && used.every(isGrey)) return new Map(named);
  // Its schemas would otherwise slow the start of every thread.
  if (palettePath)
    return (await import('#main/formats/captures/label-palette')).readLabelPalette(palettePath);
  if (used.length > MAX_UNNAMED_COLOURS)
    throw new InputError(`${path}: ${used.length} colours, and no labels.yaml to say which are targets.`);
  const nameOf = (colour: number): string =>
    isGrey(colour) && !PICTURE_FILE.test(path) ? `class ${colour & 255}` : toHex(colour);
  return new Map(used.map((colour) => [colour, used.length > 1 ? nameOf(colour) : 'target']));
}

/** The targets of a colour mask: 8-connected regions of one label colour, in reading order. */
export async function readLabelMask(
  path: string,
  palettePath: string | null,
  scene: LabelledGrid,
): Promise<Labels> {
  const runs = await readRuns(path, scene);
  const used = [...new Set(runs.map((run) => run.label))];
  const palette = await paletteOf(path, palettePath, used);
  const names = used.every(isGrey) ? asGrey(palette) : palette;

  const unknown = runs.filter((run) => !names.has(run.label));
  const regions = connectRuns(
    runs.filter((run) => !/^background$/i.test(names.get(run.label) ?? 'background')),
  );
  const large = regions.filter((region) => pixelsInRuns(region) >= MIN_TARGET_PIXELS);
  const warnings = unknown.length ? [unknownColours(path, unknown)] : [];
  if (large.length < regions.length) {
    const fragments = counted(regions.length - large.length, 'fragment');
    warnings.push(`${path}: ${fragments} under ${MIN_TARGET_PIXELS} px, left as background.`);
  }
  return {
    targets: large.map((region) => ({
      className: names.get(region[0].label) as string,
      outline: traceOutline(maskOfRuns(region)),
    })),
    // A grey is a class number, and no colour to draw in.
    colours: Object.fromEntries(
      [...palette].flatMap(([colour, name]) =>
        isGrey(colour) && !palettePath ? [] : [[name, toHex(colour)]],
      ),
    ),
    warnings,
  };
}
