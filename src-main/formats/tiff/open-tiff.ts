import { existsSync, statSync } from 'node:fs';
import { MB } from '#main/shared/bytes';
import { InputError } from '#main/shared/input-error';
import type { RasterInfo, RasterSource } from '#main/shared/raster';
import { sizeAtLevel, type Window } from '#main/shared/window';
import { AsyncCache } from '../cache';
import { cameraRecordOf, parseTagTime } from '../camera-record';
import { readTags } from '../cameras/read-tags';
import { stampOf } from '../file-set';
import { keepCovered, type Values } from '../samples';
import { type OpenOptions, type StoredLevel, sourceOfLevels } from '../stored-levels';
import { bandsOf, type TiffBands } from './bands';
import { readChunks } from './chunks';
import { CODECS } from './codecs';
import { type Directory, readDirectories, readingHeader } from './directories';
import { type Layout, layoutOf, PHOTOMETRIC } from './layout';
import { statedError, tiffPlacement } from './placement';

export const TIFF_FILE: RegExp = /\.(g?tiff?|geotiff?|btf|tf8)$/i;

/** Bits of the NewSubfileType tag. */
const SUBFILE = { overview: 1, mask: 4 };
const isA = (directory: Directory, kind: number): boolean =>
  ((directory.numbers('NewSubfileType')[0] ?? 0) & kind) !== 0;

const headers = new AsyncCache<{ info: RasterInfo; levels: StoredLevel[] }>('TIFF header');
/** Tags, and 16 bytes for each chunk, of which even a well compressed file has fewer than one in 4 kB. */
const headerBytes = (path: string): number => 50_000 + Math.min(statSync(path).size / 250, 4 * MB);

function checkCodec({ directory, compression, photometric }: Layout): void {
  if (!CODECS[compression]) {
    throw new InputError(
      `${directory.path}: compression ${compression} is not read. Save it with DEFLATE, LZW or ZSTD.`,
    );
  }
  if (photometric === PHOTOMETRIC.yCbCr && compression !== 7) {
    throw new InputError(`${directory.path}: YCbCr is read only with JPEG compression. Save it as RGB.`);
  }
}

/** A pixel is valid only where no-data, every alpha band and the mask all agree that it is. */
function storedLevel(
  level: number,
  layout: Layout,
  mask: Layout | undefined,
  { samples, alphas, noData }: TiffBands,
  key: string,
): StoredLevel {
  async function read(
    window: Window,
    bands: number[],
    exact: boolean,
    firstRow?: boolean,
  ): Promise<Values[]> {
    const request = { window, exact, firstRow, noData: Number.NaN };
    const wanted = bands.map((band) => samples[band]);
    // No-data does not apply to alpha, so where it is a value that alpha may take, alpha is read by itself.
    const isShared = !(noData > 0);
    const planes = await readChunks(layout, key, {
      ...request,
      noData,
      samples: isShared ? [...wanted, ...alphas] : wanted,
    });
    const coverages = isShared
      ? planes.splice(wanted.length)
      : await readChunks(layout, key, { ...request, samples: alphas });
    if (mask)
      coverages.push(
        ...(await readChunks(mask, `${key} mask`, { ...request, firstRow: false, samples: [0] })),
      );
    for (const coverage of coverages) for (const plane of planes) keepCovered(coverage, plane);
    return planes;
  }
  return {
    level,
    chunk: layout.chunk,
    read,
    readFirstRow: (window, bands) => read(window, bands, false, true),
  };
}

async function readHeader(path: string, key: string): Promise<{ info: RasterInfo; levels: StoredLevel[] }> {
  const beside = async (ending: string): Promise<Directory[]> =>
    existsSync(path + ending) ? readDirectories(path + ending) : [];
  const [first, ...others] = await readDirectories(path);
  const full = layoutOf(first);
  checkCodec(full);
  const reduced = [...others.filter((other) => isA(other, SUBFILE.overview)), ...(await beside('.ovr'))];
  const overviews = reduced.filter((other) => !isA(other, SUBFILE.mask)).map(layoutOf);
  const masks = [
    ...[...others, ...reduced].filter((other) => isA(other, SUBFILE.mask)),
    ...(await beside('.msk')),
  ].map(layoutOf);
  masks.forEach(checkCodec);
  const maskOf = ({ width, height }: Layout): Layout | undefined =>
    masks.find((mask) => mask.width === width && mask.height === height);

  const tags = await readTags(path, first);
  const bands = await bandsOf(full, tags.xmp, key);
  const levels = [storedLevel(0, full, maskOf(full), bands, key)];
  for (let level = 1; 2 ** level <= Math.max(full.width, full.height); level++) {
    const { width, height } = sizeAtLevel(full, level);
    const layout = overviews.find((one) =>
      [width - one.width, height - one.height].every((gap) => gap === 0 || gap === 1),
    );
    if (
      !layout ||
      layout.samples !== full.samples ||
      !CODECS[layout.compression] ||
      (maskOf(full) && !maskOf(layout))
    )
      continue;
    levels.push(storedLevel(level, layout, maskOf(layout), bands, `${key} ${level}`));
  }
  const placement = await tiffPlacement(first);
  const camera = placement.transform ? undefined : cameraRecordOf(tags);
  const errorM = statedError(first);
  const savedAt = parseTagTime(first.text('DateTime'));
  const { width, height } = full;
  return {
    info: {
      width,
      height,
      bands: bands.bands,
      gsd: null,
      ...placement,
      ...(errorM && { errorM }),
      ...(camera && { camera }),
      ...(savedAt && { savedAt }),
      ...(CODECS[full.compression]?.isLossy && { isLossy: true }),
    },
    levels,
  };
}

/** A TIFF or BigTIFF, with the masks, overviews, world file and .aux.xml beside it. */
export async function openTiff(path: string, options: OpenOptions = {}): Promise<RasterSource> {
  const versions = ['', '.aux.xml', '.ovr', '.msk'].map((ending) =>
    !ending || existsSync(path + ending) ? stampOf(path + ending) : '',
  );
  const key = `${path} ${versions}`;
  const { info, levels } = await headers.fetch(key, headerBytes(path), () =>
    readingHeader(path, () => readHeader(path, key)),
  );
  return sourceOfLevels(info, levels, options);
}
