import { requireNow } from '#main/require-now';
import type { SensorReading } from '#main/shared/imagery/calibration';
import { median } from '#main/shared/median';
import { cameraRecordOf } from '../camera-record';
import { numbersIn, type Tags } from './read-tags';

const RADIANS = Math.PI / 180;
/** The diffuse light of a clear sky, as a share of the direct. */
const DIFFUSE = 1 / 6;
/** The refractive indices of air, and of the sensor's polycarbonate cover and Teflon diffuser. */
const LAYERS = [1.000277, 1.6, 1.38];
/** Nearer to grazing than this, the model of the sensor is not to be trusted, as the cosine of the sun's angle. */
const LEAST_FACING = 0.1;

function reading(
  irradiance: number,
  scale: SensorReading['scale'],
  levelled: SensorReading['levelled'],
): SensorReading | null {
  return irradiance > 0 && irradiance < Infinity ? { irradiance, scale, levelled } : null;
}

/** The share of unpolarised light that passes the sensor's layers, by Fresnel's equations. */
function transmission(cosine: number): number {
  const cosineIn = (index: number): number => Math.sqrt(1 - (1 - cosine ** 2) * (LAYERS[0] / index) ** 2);
  const reflected = (a: number, b: number): number => ((a - b) / (a + b)) ** 2;
  return LAYERS.slice(1).reduce((passed, inner, at) => {
    const outer = LAYERS[at];
    const across = reflected(outer * cosineIn(outer), inner * cosineIn(inner));
    const along = reflected(outer * cosineIn(inner), inner * cosineIn(outer));
    return passed * (1 - (across + along) / 2);
  }, 1);
}

/** What level ground receives over what the first DLS reads, by MicaSense's model. Null where the tags do not tell. */
function tiltCorrection(tags: Tags): number | null {
  const { position, capturedAt } = cameraRecordOf(tags) ?? {};
  const [yaw, pitch, roll] = ['Yaw', 'Pitch', 'Roll'].map((angle) => numbersIn(tags.xmp, angle)[0]);
  if (!position || !capturedAt) return null;
  const { getPosition }: typeof import('suncalc') = requireNow('suncalc');
  // This camera's clock keeps UTC, and its angles are radians.
  const sun = getPosition(new Date(`${capturedAt}Z`), position.latitude, position.longitude);
  const { sin, cos } = Math;
  const altitude = sun.altitude * RADIANS;
  const bearing = sun.azimuth * RADIANS - yaw;
  const facing =
    cos(altitude) * (sin(bearing) * sin(roll) - cos(bearing) * sin(pitch) * cos(roll)) +
    sin(altitude) * cos(pitch) * cos(roll);
  return altitude > 0 && facing > LEAST_FACING
    ? (sin(altitude) + DIFFUSE) / (facing + DIFFUSE) / transmission(facing)
    : null;
}

export function micaSenseReading(tags: Tags): SensorReading | null {
  const first = (property: string): number => numbersIn(tags.xmp, property)[0];
  const horizontal = first('HorizontalIrradiance');
  if (horizontal === undefined) {
    const correction = tiltCorrection(tags);
    const irradiance = (first('SpectralIrradiance') ?? first('Irradiance')) * (correction ?? 1);
    return reading(irradiance, 'absolute', correction === null ? null : 'modelled');
  }
  // Early firmware of the DLS 2 summed these two parts wrongly. Its unit is µW/cm²/nm.
  const summed = first('DirectIrradiance') * Math.sin(first('SolarElevation')) + first('ScatteredIrradiance');
  const toSi = first('IrradianceScaleToSIUnits') ?? 0.01;
  return reading((summed || horizontal) * toSi, 'absolute', 'measured');
}

export function djiReading({ xmp }: Tags): SensorReading | null {
  return reading(numbersIn(xmp, 'Irradiance')[0], 'camera', 'measured');
}

/** A sample is a time, two counts, a gain's number, an exposure in ms, and three angles. */
const SUNSHINE = { bytes: 28, count: 8, gain: 12, exposure: 14, gains: [1, 25, 428, 9876] };
/** The list runs up to the capture, five samples a second. */
const LAST_SAMPLES = 5;

export function sequoiaReading({ xmp }: Tags): SensorReading | null {
  const list = Buffer.from((xmp('IrradianceList')[0] ?? '').replace(/&#\w+;/g, ''), 'base64');
  const samples = Array.from({ length: Math.floor(list.length / SUNSHINE.bytes) }, (_, at) => {
    const field = (offset: number): number => list.readUInt16LE(at * SUNSHINE.bytes + offset);
    return field(SUNSHINE.count) / (SUNSHINE.gains[field(SUNSHINE.gain)] * field(SUNSHINE.exposure));
  });
  return reading(median(samples.slice(-LAST_SAMPLES)), 'band', null);
}
