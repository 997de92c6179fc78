import { InputError } from '#main/shared/input-error';
import { codeIn, type GeoKeys, MODEL, numberIn, UNIT } from '../geo-keys';
import { type Axis, create, jsonOf, type ProjJson, registered, unitSize } from './definitions';
import { projectionOfKeys } from './projection-of-keys';

const DEGREE = Math.PI / 180;
/** EPSG's "degree (supplier to define representation)" and the sexagesimal units, which GeoTIFF holds as degrees. */
const isDegrees = (unit: number): boolean =>
  unit === UNIT.degree || (unit >= 9107 && unit <= 9122 && unit !== 9109);

/** In radians; undefined where the keys do not say. */
function angularUnit(keys: GeoKeys): number | undefined {
  const code = codeIn(keys, 'GeogAngularUnits');
  if (code === undefined) return numberIn(keys, 'GeogAngularUnitSize');
  return isDegrees(code) ? DEGREE : unitSize(code);
}

/** In metres; undefined where the keys do not say. */
function linearUnit(keys: GeoKeys): number | undefined {
  const code = codeIn(keys, 'ProjLinearUnits');
  return code === undefined ? numberIn(keys, 'ProjLinearUnitSize') : unitSize(code);
}

function inUnit(system: ProjJson, type: string, size: number | undefined): ProjJson {
  if (size === undefined || !system.coordinate_system) return system;
  const unit: Axis['unit'] = { type, name: 'unknown', conversion_factor: size };
  const axis = system.coordinate_system.axis.slice(0, 2).map((each) => ({ ...each, unit }));
  return { ...system, id: undefined, coordinate_system: { ...system.coordinate_system, axis } };
}

function ellipsoidOf(keys: GeoKeys): object {
  const code = codeIn(keys, 'GeogEllipsoid');
  if (code) return registered('ellipsoid', code);
  const major = numberIn(keys, 'GeogSemiMajorAxis');
  if (!major) throw new InputError('its GeoTIFF keys name no datum or ellipsoid');
  const flattening = numberIn(keys, 'GeogInvFlattening');
  const shape = flattening
    ? { inverse_flattening: flattening }
    : { semi_minor_axis: numberIn(keys, 'GeogSemiMinorAxis') ?? major };
  return { name: 'unknown', semi_major_axis: major, ...shape };
}

function datumOf(keys: GeoKeys): ProjJson {
  const code = codeIn(keys, 'GeogGeodeticDatum');
  if (code) return registered('datum', code);
  const meridian = codeIn(keys, 'GeogPrimeMeridian');
  const longitude = ((numberIn(keys, 'GeogPrimeMeridianLong') ?? 0) * (angularUnit(keys) ?? DEGREE)) / DEGREE;
  return {
    type: 'GeodeticReferenceFrame',
    // GDAL and ArcGIS name here a datum that they have no code for.
    name: /Datum = ([^|]+)/.exec(String(keys.GeogCitationGeoKey))?.[1] ?? 'unknown',
    ellipsoid: ellipsoidOf(keys),
    ...(longitude !== 0 && { prime_meridian: { name: 'unknown', longitude } }),
    ...(meridian && { prime_meridian: registered('meridian', meridian) }),
  };
}

function geographicOf(keys: GeoKeys): ProjJson {
  const code = codeIn(keys, 'GeographicType');
  if (code) return registered('crs', code);
  const datum = datumOf(keys);
  const { coordinate_system } = registered('crs', 4326);
  const frame = datum.type === 'DatumEnsemble' ? { datum_ensemble: datum } : { datum };
  const system = { type: 'GeographicCRS', name: 'unknown', ...frame, coordinate_system };
  return inUnit(system, 'AngularUnit', angularUnit(keys));
}

function projectedOf(keys: GeoKeys): ProjJson {
  const metres = linearUnit(keys);
  const code = codeIn(keys, 'ProjectedCSType');
  if (code) return inUnit(registered('crs', code), 'LinearUnit', metres);
  const projection = codeIn(keys, 'Projection');
  const degrees = (angularUnit(keys) ?? DEGREE) / DEGREE;
  const { conversion, coordinate_system } = projection
    ? { ...registered('crs', 32631), conversion: registered('coordinateOperation', projection) }
    : jsonOf(create(projectionOfKeys(keys, degrees, metres ?? 1)));
  const system = {
    type: 'ProjectedCRS',
    name: 'unknown',
    base_crs: geographicOf(keys),
    conversion,
    coordinate_system,
  };
  return inUnit(system, 'LinearUnit', metres);
}

/** The system that a GeoTIFF's keys define, with the datum shift that they state. */
export function systemOfKeys(keys: GeoKeys): ProjJson {
  const system = keys.GTModelTypeGeoKey === MODEL.geographic ? geographicOf(keys) : projectedOf(keys);
  const shift = keys.GeogTOWGS84GeoKey;
  if (!Array.isArray(shift)) return system;
  const bound = jsonOf(create(`+proj=longlat +ellps=intl +towgs84=${shift} +type=crs`));
  return { ...bound, source_crs: system };
}
