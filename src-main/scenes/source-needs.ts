import { statSync } from 'node:fs';
import { AsyncCache } from '#main/formats/cache';
import type { SourceFile } from '#main/formats/file-set';
import { PICTURE_FILE } from '#main/formats/picture/read-picture';
import { peekInfo } from '#main/formats/raster-file';
import { LARGE_SAMPLES } from '#main/formats/raster-limits';
import { SAMPLE_TYPES } from '#main/formats/samples';
import type { Lane, Memory } from '#main/runtime/task';
import type { Work } from '#main/runtime/work';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import { moduleOf } from './open-source';
import { chainOf, filesOf } from './source-files';

/** Holds 256 rows of a five-band, 16-bit orthophoto 32,000 px wide, so that no strip is decoded twice. */
const CHUNK_CACHE_BYTES = 84 * MB;
/** A decoded picture, with its overviews from level 2 on as floats. */
const WITH_OVERVIEWS = 1.35;
/** No task holds more copies of a scene, as floats, than this. */
const MOST_COPIES = 10;
const LEAST_WORKING = 16 * MB;
const TAG_SHARE = 0.001;
/** Enough for a few planes, as masking, calibrating and warping take. */
const PLAIN_BYTES_PER_PIXEL = 40;
const BLOCK_PIXELS = 1024 ** 2;

interface Extent {
  bands: number;
  samples: number;
  cached: number;
  /** What is decoded at once: a picture, a tile or a strip. */
  chunkBytes: number;
}

const extents = new AsyncCache<Extent>('extent');

/** A file that cannot be read needs nothing. The task itself then says what is wrong with it. */
function extentOf({ path, stamp }: SourceFile): Promise<Extent> {
  return extents.fetch(`${path} ${stamp}`, 0, async () => {
    const info = await peekInfo(path);
    if (!info) return { bands: 0, samples: 0, cached: 0, chunkBytes: 0 };
    const pixelBytes = info.bands.reduce((sum, { sampleType }) => sum + SAMPLE_TYPES[sampleType].bytes, 0);
    const bytes = areaOf(info) * pixelBytes;
    const chunkBytes = areaOf(info.chunk ?? info) * pixelBytes;
    const cached = PICTURE_FILE.test(path)
      ? WITH_OVERVIEWS * bytes
      : Math.min(bytes, Math.max(chunkBytes, CHUNK_CACHE_BYTES));
    return { bands: info.bands.length, samples: areaOf(info) * info.bands.length, cached, chunkBytes };
  });
}

/** A camera's band files differ in size only by their tags, so one speaks for the others, which need not be opened. */
function extentsOf(files: SourceFile[]): Promise<Extent[]> {
  const bytesOf = ({ stamp }: SourceFile): number => Number.parseInt(stamp, 10);
  const isLikeFirst = (file: SourceFile): boolean =>
    Math.abs(bytesOf(file) / bytesOf(files[0]) - 1) < TAG_SHARE;
  return Promise.all(files.map((file) => extentOf(isLikeFirst(file) ? files[0] : file)));
}

const storedFiles = (source: SourceDescription): SourceFile[] =>
  filesOf(source).flatMap(({ settings }) => settings.files);
const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/**
 * The memory of a task that reads a source. `working` is what the task itself holds on a large scene, and `pixels`
 * is the most that it reads at once.
 */
export async function reading(
  source: SourceDescription,
  working: number,
  pixels: number = BLOCK_PIXELS,
): Promise<Memory> {
  const files = storedFiles(source);
  const stored = await extentsOf(files);
  const modules = await Promise.all(chainOf(source).map(moduleOf));
  const onLarge = working + pixels * total(modules.map(({ BYTES_PER_PIXEL = 0 }) => BYTES_PER_PIXEL));
  const onThis = files.length ? MOST_COPIES * 4 * total(stored.map(({ samples }) => samples)) : Infinity;
  const isPictures = files.length > 0 && files.every(({ path }) => PICTURE_FILE.test(path));
  const cached = [
    ...stored.map((extent) => extent.cached),
    ...modules.flatMap(({ CACHED_BYTES }) => CACHED_BYTES ?? []),
  ];
  return {
    working:
      LEAST_WORKING + Math.min(onLarge, onThis) + Math.max(0, ...stored.map(({ chunkBytes }) => chunkBytes)),
    cached: isPictures ? total(cached) : Math.min(total(cached), Math.max(CHUNK_CACHE_BYTES, ...cached)),
    cacheKey: isPictures ? files[0].path : undefined,
  };
}

/** How many bands a source's files hold, from their headers. */
export async function storedBands(source: SourceDescription): Promise<number> {
  return total((await extentsOf(storedFiles(source))).map(({ bands }) => bands));
}

/** The lane of a task that passes over every pixel. */
export async function laneOfPass(source: SourceDescription): Promise<Lane> {
  const stored = await extentsOf(storedFiles(source));
  return total(stored.map(({ samples }) => samples)) > LARGE_SAMPLES ? 'long' : 'quick';
}

/** The same for a pass that also computes a derived source. One that needs working memory for each pixel is slow too. */
export async function laneOfWrite(source: SourceDescription): Promise<Lane> {
  const modules = await Promise.all(chainOf(source).map(moduleOf));
  const isSlow =
    storedFiles(source).length === 0 ||
    modules.some(({ BYTES_PER_PIXEL = 0 }) => BYTES_PER_PIXEL > PLAIN_BYTES_PER_PIXEL);
  return isSlow ? 'long' : laneOfPass(source);
}

/** Starts threads while a source is being prepared, if a pass over it will need them. */
export async function warmUpFor(source: SourceDescription, { runner }: Work): Promise<void> {
  if ((await laneOfPass(source)) === 'long') runner.warmUp?.();
}

/** Text becomes about this many times its size as arrays and objects. */
const PARSED_BYTES = 12;

/** The memory of a task that parses some files whole. */
export function parsing(...paths: (string | null | undefined)[]): Memory {
  const sizes = paths.map((path) => (path ? (statSync(path, { throwIfNoEntry: false })?.size ?? 0) : 0));
  return { working: LEAST_WORKING + PARSED_BYTES * total(sizes) };
}
