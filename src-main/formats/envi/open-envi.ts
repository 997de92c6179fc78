import { existsSync, statSync } from 'node:fs';
import { type Band, createBand, type SampleType } from '#main/shared/band';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import { areaOf, blocksOf, type Size, type Window } from '#main/shared/window';
import { truncated, withBinaryFile } from '../binary-file';
import { placeRaster } from '../georeferencing/placement';
import { checkRasterSize } from '../raster-limits';
import { allocateValues, parseNoData, SAMPLE_TYPES, swapBytes, unpackBand, type Values } from '../samples';
import { findSidecar } from '../sidecars';
import { type OpenOptions, sourceOfLevels } from '../stored-levels';
import { inNanometres } from '../wavelengths';
import { type EnviHeader, listIn, readEnviHeader } from './header';
import { enviPlacement } from './placement';

const DATA_ENDINGS = ['', '.img', '.dat', '.raw', '.bsq', '.bil', '.bip', '.bin', '.cube', '.envi'];
const DATA_TYPES: Record<number, SampleType | undefined> = {
  1: 'uint8',
  2: 'int16',
  3: 'int32',
  4: 'float32',
  5: 'float64',
  12: 'uint16',
  13: 'uint32',
};
/** Read at once. */
const SLAB_BYTES = 2 ** 20;

/** The header of an ENVI data file; undefined for any other file. */
export function enviHeaderOf(path: string): string | undefined {
  const ending = /\.[a-z][^.\\/]*$/i.exec(path)?.[0].toLowerCase() ?? '';
  return DATA_ENDINGS.includes(ending) || existsSync(`${path}.hdr`) ? findSidecar(path, '.hdr') : undefined;
}

/** The data file that a header describes. */
export function enviDataOf(header: string): string {
  const stem = header.replace(/\.hdr$/i, '');
  const candidates = DATA_ENDINGS.flatMap((ending) => [stem + ending, stem + ending.toUpperCase()]);
  const found = candidates.find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (!found) throw new InputError(`${header}: its data file was not found beside it.`);
  return found;
}

function bandsOf(header: EnviHeader, count: number, sampleType: SampleType): Band[] {
  const keys = ['band names', 'wavelength', 'fwhm', 'bbl', 'data gain values', 'data offset values'];
  const [names, centres, widths, usable, gains, offsets] = keys.map((key) => listIn(header, key));
  const divisor = Number(header.get('reflectance scale factor'));
  return Array.from({ length: count }, (_, band) =>
    // ENVI's own "Band 1" and "Resize (Band 1:file)" name nothing.
    createBand(
      /^band \d+$|\(band \d+:|^[\d.]+( \w+meters)?$/i.test(names[band] ?? '') ? '' : (names[band] ?? ''),
      {
        sampleType,
        ...inNanometres(centres[band], widths[band], header.get('wavelength units')),
        bad: Number.parseFloat(usable[band]) === 0,
        unit: divisor > 0 ? 'reflectance' : 'count',
        scale: Number(gains[band]) || (divisor > 0 ? 1 / divisor : 1),
        offset: Number(offsets[band]) || 0,
      },
    ),
  );
}

/** The samples between neighbouring pixels, rows and bands. */
function stepsOf(
  interleave: string,
  { width, height }: Size,
  bands: number,
): [number, number, number] | undefined {
  if (interleave === 'bsq') return [1, width, width * height];
  if (interleave === 'bil') return [1, width * bands, width];
  return interleave === 'bip' ? [bands, width * bands, 1] : undefined;
}

export async function openEnvi(
  path: string,
  headerPath: string,
  options: OpenOptions,
): Promise<RasterSource> {
  const header = await readEnviHeader(headerPath);
  const [width, height, count, typeCode] = ['samples', 'lines', 'bands', 'data type'].map((key) => {
    if (!header.has(key)) throw new InputError(`${headerPath}: the header has no "${key}".`);
    return Number(header.get(key));
  });
  checkRasterSize(headerPath, { width, height }, count);
  const type = DATA_TYPES[typeCode] as SampleType;
  if (!type)
    throw new InputError(
      `${headerPath}: data type ${header.get('data type')} is not read. Expected one of ${Object.keys(DATA_TYPES).join(', ')}.`,
    );
  const steps = stepsOf(header.get('interleave')?.toLowerCase() ?? 'bsq', { width, height }, count);
  if (!steps)
    throw new InputError(
      `${headerPath}: expected an interleave of bsq, bil or bip, got ${header.get('interleave')}.`,
    );
  const start = Number(header.get('header offset') ?? 0);
  if (!(Number.isInteger(start) && start >= 0))
    throw new InputError(`${headerPath}: the header offset is not a count of bytes.`);
  const size = SAMPLE_TYPES[type].bytes;
  const expected = start + width * height * count * size;
  const actual = statSync(path).size;
  if (actual < expected) throw truncated(path, expected, actual);
  // A wrong width or type would be read as a sheared picture, with no other sign.
  if (actual > expected) {
    const [wanted, held] = [expected, actual].map((bytes) => bytes.toLocaleString('en'));
    throw new InputError(
      `${path}: its header describes ${wanted} bytes, but it has ${held}. Check samples, lines, bands, data type and header offset.`,
    );
  }
  const [pixelStep, rowStep, bandStep] = steps;
  const noData = parseNoData(header.get('data ignore value'), type);

  function read(window: Window, bands: number[], exact: boolean): Promise<Values[]> {
    const planes = bands.map(() => allocateValues(areaOf(window), exact));
    // Rows are read together where little lies between them, and so are the bands of a pixel.
    const isDense = rowStep <= 4 * window.width * pixelStep;
    const rows = isDense ? Math.max(1, Math.floor(SLAB_BYTES / (rowStep * size))) : 1;
    const lengthOf = (slab: Size): number => ((slab.height - 1) * rowStep + slab.width * pixelStep) * size;
    const buffer = Buffer.allocUnsafeSlow(
      lengthOf({ width: window.width, height: Math.min(rows, window.height) }),
    );
    return withBinaryFile(path, (readAt) => {
      for (const slab of blocksOf(window, { width: window.width, height: rows })) {
        const block = {
          bytes: buffer.subarray(0, lengthOf(slab)),
          type,
          window: slab,
          pixelStep,
          rowStep,
          noData,
        };
        for (const [at, band] of bands.entries()) {
          if (at === 0 || pixelStep === 1) {
            readAt(
              start +
                (slab.y * rowStep + slab.x * pixelStep + (pixelStep === 1 ? band * bandStep : 0)) * size,
              block.bytes,
            );
            if (header.get('byte order') === '1') swapBytes(block.bytes, size);
          }
          unpackBand(block, pixelStep === 1 ? 0 : band, planes[at], window);
        }
      }
      return planes;
    });
  }

  const placement = await placeRaster(path, enviPlacement(header), true);
  const info = { width, height, bands: bandsOf(header, count, type), gsd: null, ...placement };
  return sourceOfLevels(info, [{ level: 0, chunk: { width, height: 1 }, read }], options);
}
