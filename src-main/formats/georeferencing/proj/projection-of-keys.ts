import { InputError } from '#main/shared/input-error';
import { type GeoKeys, numberIn } from '../geo-keys';

/** PROJ's name for each value of ProjCoordTransGeoKey. */
const METHODS: Record<number, string | undefined> = {
  1: 'tmerc',
  3: 'omerc +no_uoff',
  4: 'labrd',
  7: 'merc',
  8: 'lcc',
  9: 'lcc',
  10: 'laea',
  11: 'aea',
  12: 'aeqd',
  13: 'eqdc',
  14: 'stere',
  15: 'stere',
  16: 'sterea',
  17: 'eqc',
  18: 'cass',
  19: 'gnom',
  20: 'mill',
  21: 'ortho',
  22: 'poly',
  23: 'robin',
  24: 'sinu',
  25: 'vandg',
  26: 'nzmg',
  27: 'tmerc +axis=wsu',
  28: 'cea',
  9815: 'omerc',
};
const LAMBERT_ONE_PARALLEL = 9;
const POLAR_STEREOGRAPHIC = 15;

/**
 * A user-defined projection as a PROJ string. Writers differ in which keys they use for the origin, so each of the
 * three families is read. `degrees` and `metres` are the sizes of the file's units.
 */
export function projectionOfKeys(keys: GeoKeys, degrees: number, metres: number): string {
  const code = numberIn(keys, 'ProjCoordTrans');
  const method = METHODS[code ?? 0];
  if (!method)
    throw new InputError(`its GeoTIFF keys name no projection that is known (method ${code ?? 'none'})`);
  const scaled = (size: number, names: string[]): number | undefined => {
    const value = numberIn(keys, ...names.map((name) => `Proj${name}`));
    return value === undefined ? undefined : value * size;
  };
  const angle = (...names: string[]): number | undefined => scaled(degrees, names);
  const latitude = angle('NatOriginLat', 'FalseOriginLat', 'CenterLat') ?? 0;
  const longitude = angle('StraightVertPoleLong', 'NatOriginLong', 'FalseOriginLong', 'CenterLong') ?? 0;
  const parallel = angle('StdParallel1');
  const scale = scaled(1, ['ScaleAtNatOrigin', 'ScaleAtCenter']);
  const parameters: Record<string, number | undefined> = {
    lat_0: latitude,
    lon_0: longitude,
    k_0: scale,
    x_0: scaled(metres, ['FalseEasting', 'FalseOriginEasting', 'CenterEasting']),
    y_0: scaled(metres, ['FalseNorthing', 'FalseOriginNorthing', 'CenterNorthing']),
  };
  if (code === LAMBERT_ONE_PARALLEL) {
    parameters.lat_1 = latitude;
  } else if (['lcc', 'aea', 'eqdc'].includes(method)) {
    parameters.lat_1 = parallel;
    parameters.lat_2 = angle('StdParallel2');
  } else if (['merc', 'eqc', 'cea'].includes(method)) {
    // A Mercator's origin is on the equator, and older writers give its parallel of true scale as the origin's.
    parameters.lat_ts = method === 'merc' ? (parallel ?? (latitude || undefined)) : parallel;
    if (method === 'merc') parameters.lat_0 = undefined;
  } else if (code === POLAR_STEREOGRAPHIC && Math.abs(latitude) !== 90) {
    parameters.lat_0 = latitude < 0 ? -90 : 90;
    parameters.lat_ts = latitude;
    parameters.k_0 = undefined;
  } else if (method.startsWith('omerc')) {
    parameters.lonc = longitude;
    parameters.lon_0 = undefined;
    parameters.alpha = angle('AzimuthAngle');
    parameters.gamma = angle('RectifiedGridAngle');
  } else if (method === 'labrd') {
    parameters.azi = angle('AzimuthAngle');
  }
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  return `+proj=${method} ${given.map(([name, value]) => `+${name}=${value}`).join(' ')} +type=crs`;
}
