import type { OpticalResponse, Vignetting } from '#main/shared/imagery/calibration';
import type { Size } from '#main/shared/window';
import { djiReading, micaSenseReading, sequoiaReading } from './light-sensor';
import { numbersIn, type Tags, type Xmp } from './read-tags';

type Model = Omit<OpticalResponse, 'kind' | 'size'>;

const FULL_SCALE = 2 ** 16;
/** The highest power that any camera's polynomial has is 6. */
const HIGHEST_POWER = 8;
/** An early RedEdge writes this exposure for its shortest, which is really the second, s. */
const MISREPORTED_EXPOSURE = [1 / 6329, 0.000274];

/** The mean of the pattern in DNG's tag, or else what XMP gives. */
function blackLevel({ exif, xmp }: Tags): number {
  const { BlackLevel: tag } = exif;
  const inExif = typeof tag === 'number' ? [tag] : Array.from((tag ?? []) as ArrayLike<number>, Number);
  const levels = [inExif, numbersIn(xmp, 'BlackLevel'), numbersIn(xmp, 'BlackCurrent')].find(
    (found) => found.length > 0,
  ) ?? [0];
  return levels.reduce((sum, level) => sum + level) / levels.length;
}

function radial(kind: 'falloff' | 'correction', [x, y]: number[], terms: number[]): Vignetting | null {
  return terms.length > 0 && y !== undefined ? { kind, centre: [x, y], terms } : null;
}

function surface(xmp: Xmp): Vignetting | null {
  const powers = numbersIn(xmp, 'VignettingPolynomial2DName');
  const factors = numbersIn(xmp, 'VignettingPolynomial2D');
  const isSound =
    factors.length > 0 &&
    powers.length === 2 * factors.length &&
    powers.every((power) => Number.isInteger(power) && power >= 0 && power <= HIGHEST_POWER);
  return isSound
    ? { kind: 'surface', terms: factors.map((factor, at) => [powers[2 * at], powers[2 * at + 1], factor]) }
    : null;
}

const vignettingOf = (xmp: Xmp): Vignetting | null =>
  surface(xmp) ??
  radial('falloff', numbersIn(xmp, 'VignettingCenter'), numbersIn(xmp, 'VignettingPolynomial'));
const isoOf = ({ exif }: Tags): number => Number(exif.ISOSpeed ?? exif.ISO);

/** Black level, exposure, gain and vignetting, for a camera or a firmware that gives no more. */
function plainModel(tags: Tags): Model {
  return {
    black: blackLevel(tags),
    factor: 100 / (isoOf(tags) * Number(tags.exif.ExposureTime) * FULL_SCALE),
    rowFalloff: 0,
    vignetting: vignettingOf(tags.xmp),
    isComparable: false,
    sensor: null,
  };
}

/** L = V · a₁/g · (p − black) / (t + a₂y − a₃ty), in W/m²/sr/nm. */
function micaSenseModel(tags: Tags): Model {
  const [a1, a2, a3] = numbersIn(tags.xmp, 'RadiometricCalibration');
  if (a3 === undefined) return plainModel(tags);
  const [misreported, real] = MISREPORTED_EXPOSURE;
  const written = Number(tags.exif.ExposureTime);
  const seconds = tags.exif.Model === 'RedEdge' && Math.abs(written - misreported) < 1e-6 ? real : written;
  return {
    ...plainModel(tags),
    factor: (100 * a1) / (isoOf(tags) * seconds * FULL_SCALE),
    rowFalloff: a2 / seconds - a3,
    isComparable: true,
    sensor: micaSenseReading(tags),
  };
}

/** (p − black) / (gain · t) · V · SensorGainAdjustment, from DJI's guides to the P4 Multispectral and the Mavic 3M. */
function djiModel(tags: Tags): Model {
  const all = (property: string): number[] => numbersIn(tags.xmp, property);
  const seconds = all('ExposureTime')[0] / 1e6 || Number(tags.exif.ExposureTime);
  const centre = [...all('CalibratedOpticalCenterX'), ...all('CalibratedOpticalCenterY')];
  const vignetting =
    radial('correction', centre, all('VignettingData')) ??
    radial('correction', all('VignettingCenter'), all('VignettingPolynomial'));
  return {
    black: blackLevel(tags),
    factor: all('SensorGainAdjustment')[0] / (all('SensorGain')[0] * seconds * FULL_SCALE),
    rowFalloff: 0,
    // The flag says that the camera has corrected it.
    vignetting: all('VignettingFlag')[0] === 1 ? null : vignetting,
    isComparable: true,
    sensor: djiReading(tags),
  };
}

/** f² (p − B) / (A·t·ISO + C), from Parrot's note SEQ AN 01. */
function sequoiaModel(tags: Tags): Model {
  const [a, black, c] = numbersIn(tags.xmp, 'SensorModel');
  const plain = { ...plainModel(tags), sensor: sequoiaReading(tags) };
  if (c === undefined) return plain;
  const { FNumber, ExposureTime } = tags.exif;
  const factor = Number(FNumber) ** 2 / (a * Number(ExposureTime) * isoOf(tags) + c);
  return { ...plain, black, factor, isComparable: true };
}

function modelOf(tags: Tags): Model {
  const has = (property: string): boolean => tags.xmp(property).length > 0;
  if (has('SensorGainAdjustment')) return djiModel(tags);
  return has('SensorModel') || has('IrradianceList') ? sequoiaModel(tags) : micaSenseModel(tags);
}

/** How a band file's 16-bit counts follow the light. Null where its tags do not say, or it has been corrected already. */
export function opticalResponse(tags: Tags, { width, height }: Size): OpticalResponse | null {
  if (tags.xmp('BandName').length !== 1 || /^(1|true)$/i.test(tags.xmp('IsNormalized')[0] ?? '')) return null;
  const model = modelOf(tags);
  const isSound = model.factor > 0 && Number.isFinite(model.factor + model.black + model.rowFalloff);
  return isSound ? { kind: 'optical', size: { width, height }, ...model } : null;
}
