import { checkUnchanged, type FileSet, type SourceFile } from '#main/formats/file-set';
import { openRasterFile } from '#main/formats/raster-file';
import { pixelKernels } from '#main/kernels/pixels';
import { COLOUR_CHANNELS, recogniseBand } from '#main/model/band-names';
import { InputError } from '#main/model/input-error';
import type { Plane, RasterSource } from '#main/model/raster';
import { type DerivedBand, deriveBands, passThrough } from './derive-bands';

export function toGrey(rgb: Plane[]): Plane {
  const grey = new Float32Array(rgb[0].length);
  pixelKernels.grey(rgb, grey);
  return grey;
}

function bandsOfFile({ role }: SourceFile, source: RasterSource): DerivedBand[] {
  const { bands } = source.info;
  if (role === null) return bands.map((_, index) => passThrough(source, index));
  const details = { name: role, role: role === 'vis' ? 'context' : 'measurement' } as const;
  if (bands.length < 3) return [passThrough(source, 0, details)];
  // A band saved as a colour picture has three equal channels, whose grey is the band.
  const grey = { ...passThrough(source, 0, details), inputs: [0, 1, 2], combine: toGrey };
  if (role !== 'vis') return [grey];
  return [
    grey,
    ...COLOUR_CHANNELS.map((name, index) => passThrough(source, index, { name, role: 'colour' })),
  ];
}

function nameBands(derived: DerivedBand[], { bandNames, files }: FileSet): void {
  const bands = derived.map(({ band }) => band).filter((band) => band.role !== 'colour');
  if (bandNames && bandNames.length !== bands.length) {
    throw new InputError(
      `${files[0].path}: ${bandNames.length} band names were given for ${bands.length} bands.`,
    );
  }
  const taken = new Set<string>();
  bands.forEach((band, index) => {
    const given = (bandNames?.[index] ?? band.name).trim();
    const name = recogniseBand(given) ?? given;
    if (bandNames && taken.has(name)) throw new InputError(`${files[0].path}: two bands were named ${name}.`);
    band.name = name && !taken.has(name) ? name : `b${index + 1}`;
    band.role = band.name === 'vis' ? 'context' : 'measurement';
    taken.add(band.name);
  });
}

/** One scene from one file or from a file per band. */
export async function openFiles(set: FileSet): Promise<RasterSource> {
  checkUnchanged(set);
  const sources = await Promise.all(set.files.map((file) => openRasterFile(file.path)));
  const grid = sources[0].info;
  sources.forEach(({ info: { width, height } }, index) => {
    if (width === grid.width && height === grid.height) return;
    throw new InputError(
      `${set.files[index].path}: ${width} x ${height} px, but ${set.files[0].path} is ${grid.width} x ${grid.height}.`,
    );
  });
  const derived = sources.flatMap((source, index) => bandsOfFile(set.files[index], source));
  nameBands(derived, set);
  return deriveBands({ ...grid, gsd: grid.gsd ?? set.gsd }, derived);
}
