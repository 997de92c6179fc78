import { radiometryKernels } from '#main/kernels/radiometry';
import type { Band } from '#main/shared/band';
import type {
  Calibration,
  OpticalResponse,
  ThermalResponse,
  Vignetting,
} from '#main/shared/imagery/calibration';
import { SATURATED } from '#main/shared/imagery/calibration';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';
import type { Size, Window } from '#main/shared/window';

export interface CalibrateOptions extends Pick<Calibration, 'quantity' | 'responses' | 'gains'> {
  /**
   * A saturated pixel is no measurement, but it is at least that bright, and a white car must not vanish from a search
   * or a grade. So it keeps its value, unless this makes it no-data.
   */
  dropsSaturated?: boolean;
}

const ZERO_CELSIUS_K = 273.15;

/** The centres of some pixels along one axis, in pixels of the file, each of which is `step` of them. */
function centres(first: number, count: number, step: number): Float32Array {
  const places = new Float32Array(count);
  for (let at = 0; at < count; at++) places[at] = (first + at + 0.5) * step - 0.5;
  return places;
}

function removeVignetting(
  plane: Plane,
  xs: Float32Array,
  ys: Float32Array,
  size: Size,
  lens: Vignetting,
): void {
  if (lens.kind !== 'surface') {
    const [left, top] = lens.centre;
    radiometryKernels.correctRadially(
      plane,
      xs.map((x) => x - left),
      ys.map((y) => y - top),
      Float32Array.of(1, ...lens.terms),
      Number(lens.kind === 'falloff'),
    );
    return;
  }
  const count = 1 + Math.max(...lens.terms.map(([across]) => across));
  const rowTerms = new Float32Array(count * ys.length);
  for (const [across, down, factor] of lens.terms)
    for (let row = 0; row < ys.length; row++)
      rowTerms[row * count + across] += factor * (ys[row] / size.height) ** down;
  radiometryKernels.divideRows(
    plane,
    xs.map((x) => x / size.width),
    rowTerms,
    count,
  );
}

/** In place. The plane is `window` at `level` of a picture of size `grid`, which shows all of the band's file. */
export function toRadiance(
  plane: Plane,
  { size, black, factor, rowFalloff, vignetting }: OpticalResponse,
  { grid, window, level }: { grid: Size; window: Window; level: number },
): Plane {
  const xs = centres(window.x, window.width, (2 ** level * size.width) / grid.width);
  const ys = centres(window.y, window.height, (2 ** level * size.height) / grid.height);
  const rowGains = ys.map((y) => factor / (1 + rowFalloff * y));
  radiometryKernels.scaleRows(plane, window.width, black, rowGains);
  if (vignetting) removeVignetting(plane, xs, ys, size, vignetting);
  return plane;
}

function toCelsius(plane: Plane, { r, b, f, o, stray, seen }: ThermalResponse): void {
  for (let at = 0; at < plane.length; at++) {
    const own = (plane[at] - stray) / seen + o;
    plane[at] = own > 0 ? b / Math.log(r / own + f) - ZERO_CELSIUS_K : Number.NaN;
  }
}

function dropSaturated(plane: Plane): void {
  for (let at = 0; at < plane.length; at++) if (plane[at] >= SATURATED) plane[at] = Number.NaN;
}

/** What a scene's bands are once it is calibrated. */
export function calibratedInfo(info: RasterInfo, { quantity, responses }: CalibrateOptions): RasterInfo {
  const bands = info.bands.map((band, at): Band => {
    const unit = responses[at]?.kind === 'thermal' ? 'celsius' : quantity;
    return responses[at] ? { ...band, sampleType: 'float32', unit, scale: 1, offset: 0 } : band;
  });
  return { ...info, bands };
}

export function calibratedSource(source: RasterSource, options: CalibrateOptions): RasterSource {
  const { responses, gains, dropsSaturated } = options;
  return {
    info: calibratedInfo(source.info, options),
    async read(window, level, wanted) {
      const planes = await source.read(window, level, wanted);
      for (const [at, band] of wanted.entries()) {
        const response = responses[band];
        if (response && dropsSaturated) dropSaturated(planes[at]);
        if (response?.kind === 'thermal') toCelsius(planes[at], response);
        if (response?.kind === 'optical') {
          const lit = { ...response, factor: response.factor * gains[band] };
          toRadiance(planes[at], lit, { grid: source.info, window, level });
        }
      }
      return planes;
    },
  };
}
