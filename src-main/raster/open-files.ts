import { checkUnchanged, type FileSet, type SourceFile } from '#main/formats/file-set';
import { isKnownSystem, isSameSystem } from '#main/formats/georeferencing/systems';
import { openRasterFile } from '#main/formats/raster-file';
import { pixelKernels } from '#main/kernels/pixels';
import { COLOUR_CHANNELS, recogniseBand } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import { areaOf, intersect, type Size, wholeWindow } from '#main/shared/window';
import { type DerivedBand, deriveBands, passThrough } from './derive-bands';
import { groundSampleDistance } from './georeference';
import { type GridFit, onGrid } from './resample';

function toGrey(rgb: Plane[]): Plane {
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

function nameBands(derived: DerivedBand[], { bandNames: given, bandTable, files }: FileSet): void {
  const bandNames = bandTable?.map(({ name }) => name) ?? given;
  const bands = derived.map(({ band }) => band).filter((band) => band.role !== 'colour');
  if (bandNames && bandNames.length !== bands.length) {
    throw new InputError(
      `${files[0].path}: ${bandNames.length} band names were given for ${bands.length} bands.`,
    );
  }
  const taken = new Set<string>();
  bands.forEach((band, index) => {
    Object.assign(band, bandTable?.[index]);
    // "Band 8" for the eighth says no more than no name, and a model must find it as b8 in either file.
    const own = band.name.toLowerCase() === `band ${index + 1}` ? '' : band.name;
    const spelt = (bandNames?.[index] ?? own).trim();
    const name = recogniseBand(spelt) ?? spelt;
    if (bandNames && taken.has(name)) throw new InputError(`${files[0].path}: two bands were named ${name}.`);
    band.name = name && !taken.has(name) ? name : `b${index + 1}`;
    band.role = band.name === 'vis' ? 'context' : 'measurement';
    taken.add(band.name);
  });
}

/** A file has another resolution if it is at most this share of another's width. */
const OTHER_RESOLUTION = 0.8;

const stretched = (info: Size, grid: Size): GridFit => ({
  left: 0,
  top: 0,
  across: info.width / grid.width,
  down: info.height / grid.height,
});
const isSameShape = (a: Size, b: Size): boolean =>
  Math.abs(a.width / b.width / (a.height / b.height) - 1) < 0.1;

/** Where the grid lies in a file's pixels: by their georeferencing, or else taking both to show the same view. */
function fitOf(info: RasterInfo, grid: RasterInfo): GridFit | null {
  const own = info.transform;
  const wanted = grid.transform;
  const isSameSize = info.width === grid.width && info.height === grid.height;
  if (own && wanted && !(isSameSize && own.every((term, at) => term === wanted[at]))) {
    if (
      (isKnownSystem(info) && isKnownSystem(grid) && !isSameSystem(info, grid)) ||
      own[2] ||
      own[4] ||
      wanted[2] ||
      wanted[4]
    )
      return null;
    const fit = {
      left: (wanted[0] - own[0]) / own[1],
      top: (wanted[3] - own[3]) / own[5],
      across: wanted[1] / own[1],
      down: wanted[5] / own[5],
    };
    const seen = { x: fit.left, y: fit.top, width: fit.across * grid.width, height: fit.down * grid.height };
    return areaOf(intersect(seen, wholeWindow(info))) > areaOf(seen) / 2 ? fit : null;
  }
  const { across, down } = stretched(info, grid);
  // Sizes that differ only a little are a crop or a mix-up, and not another resolution.
  const isRescaled = across <= OTHER_RESOLUTION && isSameShape(info, grid);
  return isSameSize || isRescaled ? { left: 0, top: 0, across, down } : null;
}

/**
 * The one lens of a camera whose picture has another shape and resolution than all the others', as a RedEdge-P's
 * panchromatic one has. It is laid on their grid, and alignment then gives it its true place.
 */
function oddLens(sources: RasterSource[]): RasterSource | undefined {
  if (sources.length < 4 || sources.some(({ info }) => info.transform)) return undefined;
  const usual = sources.toSorted((a, b) => areaOf(a.info) - areaOf(b.info))[sources.length >> 1].info;
  const odd = sources.filter(({ info }) => !isSameShape(info, usual));
  const isFiner =
    odd.length === 1 &&
    Math.max(usual.width / odd[0].info.width, usual.height / odd[0].info.height) <= OTHER_RESOLUTION;
  return isFiner ? odd[0] : undefined;
}

const pixelArea = ({ transform: t, ...size }: RasterInfo): number =>
  t ? Math.abs(t[1] * t[5] - t[2] * t[4]) : 1 / areaOf(size);

/** One scene from one file or from a file per band, on the finest of their grids. */
export async function openFiles(set: FileSet): Promise<RasterSource> {
  checkUnchanged(set);
  const sources = await Promise.all(set.files.map((file) => openRasterFile(file.path, set)));
  const odd = oddLens(sources);
  const finest = sources
    .filter((source) => source !== odd)
    .reduce((best, source) => {
      if (!source.info.transform !== !best.info.transform) return source.info.transform ? source : best;
      return pixelArea(source.info) < pixelArea(best.info) ? source : best;
    });
  const grid = finest.info;
  const derived = sources.flatMap((source, index) => {
    const { width, height } = source.info;
    const fit = source === odd ? stretched(source.info, grid) : fitOf(source.info, grid);
    if (!fit) {
      throw new InputError(
        `${set.files[index].path}: ${width} x ${height} px, but ${set.files[sources.indexOf(finest)].path} is ${grid.width} x ${grid.height}. The bands of a scene must show the same ground.`,
      );
    }
    const isOnGrid =
      width === grid.width &&
      height === grid.height &&
      fit.left === 0 &&
      fit.top === 0 &&
      fit.across === 1 &&
      fit.down === 1;
    return bandsOfFile(set.files[index], isOnGrid ? source : onGrid(source, grid, fit));
  });
  nameBands(derived, set);
  const hasOverviews = grid.hasOverviews && sources.every(({ info }) => info.hasOverviews);
  return deriveBands({ ...grid, hasOverviews, gsd: groundSampleDistance(grid) ?? set.gsd }, derived);
}
