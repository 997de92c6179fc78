import { type GeoKeys, MODEL, UNIT } from '../georeferencing/geo-keys';
import { type CoordinateSystem, utmCode } from '../georeferencing/systems';

/** ENVI's names for datums: the EPSG code of each one's geographic system, and the codes and zones of its UTM series. */
const DATUMS: { name: RegExp; geographic: number; utm?: { series: number; first: number; last: number } }[] =
  [
    { name: /wgs.?84/i, geographic: 4326 },
    { name: /wgs.?72/i, geographic: 4322 },
    { name: /north america 1983|nad.?83/i, geographic: 4269, utm: { series: 26900, first: 1, last: 23 } },
    { name: /north america 1927|nad.?27/i, geographic: 4267, utm: { series: 26700, first: 1, last: 22 } },
    { name: /etrs.?89/i, geographic: 4258, utm: { series: 25800, first: 28, last: 37 } },
    { name: /european 1950/i, geographic: 4230, utm: { series: 23000, first: 28, last: 38 } },
    { name: /great britain '36/i, geographic: 4277 },
    { name: /sad.?69/i, geographic: 4618 },
    { name: /geocentric datum of australia 1994/i, geographic: 4283 },
    { name: /australian geodetic 1984/i, geographic: 4203 },
    { name: /nouvelle triangulation francaise/i, geographic: 4275 },
  ];
/** EPSG codes. */
const UNITS: Record<string, number | undefined> = {
  meters: UNIT.metre,
  feet: UNIT.foot,
  km: 9036,
  yards: 9096,
  miles: 9093,
};

const ORIGIN = ['NatOriginLat', 'NatOriginLong', 'FalseEasting', 'FalseNorthing'];
const SCALED = [...ORIGIN, 'ScaleAtNatOrigin'];
const CONIC = [...ORIGIN, 'StdParallel1', 'StdParallel2'];
/** By the first number of `projection info`: GeoTIFF's method, and the keys of the numbers after the ellipsoid's. */
const PROJECTIONS: Record<number, [method: number, keys: string[]] | undefined> = {
  3: [1, SCALED],
  4: [8, CONIC],
  7: [14, SCALED],
  9: [11, CONIC],
  10: [22, ORIGIN],
  11: [10, ORIGIN],
  12: [12, ORIGIN],
  31: [15, ORIGIN],
};
/** The EPSG codes of the UTM projections, less their zone. */
const UTM_PROJECTIONS = { north: 16000, south: 16100 };

function projectionKeys(projectionInfo: string[]): GeoKeys | null {
  const [type, major, minor, ...values] = projectionInfo.map(Number);
  const [method, names] = PROJECTIONS[type] ?? [];
  if (!method || !names || ![major, minor, ...names.map((_, at) => values[at])].every(Number.isFinite))
    return null;
  const parameters = Object.fromEntries(names.map((name, at) => [`Proj${name}GeoKey`, values[at]]));
  return {
    ProjCoordTransGeoKey: method,
    GeogSemiMajorAxisGeoKey: major,
    GeogSemiMinorAxisGeoKey: minor,
    ...parameters,
  };
}

/** The system of a header that has no WKT, from the fields of its `map info` and `projection info`. */
export function namedSystem(mapInfo: string[], projectionInfo: string[]): CoordinateSystem {
  const words = [...mapInfo.slice(7), ...projectionInfo].join();
  const datum = DATUMS.find(({ name }) => name.test(words));
  const unitName = /units\s*=\s*(\w+)/i.exec(words)?.[1].toLowerCase();
  if (/^geographic/i.test(mapInfo[0]))
    return { epsg: datum && (unitName ?? 'degrees') === 'degrees' ? datum.geographic : null };
  const unit = UNITS[unitName ?? 'meters'];
  if (typeof unit !== 'number') return { epsg: null };
  const keyed = (keys: GeoKeys): CoordinateSystem => ({
    epsg: null,
    customSystem: {
      geoKeys: {
        GTModelTypeGeoKey: MODEL.projected,
        ProjLinearUnitsGeoKey: unit,
        ...(datum && { GeographicTypeGeoKey: datum.geographic }),
        ...keys,
      },
    },
  });
  if (!/^utm/i.test(mapInfo[0])) {
    // Programs disagree on the unit of the false origin, unless all is in metres.
    const keys = unit === UNIT.metre && projectionKeys(projectionInfo);
    return keys ? keyed(keys) : { epsg: null };
  }
  const zone = Number(mapInfo[7]);
  const isSouth = /^s/i.test(mapInfo[8] ?? '');
  if (!datum || !Number.isInteger(zone) || zone < 1 || zone > 60) return { epsg: null };
  if (unit === UNIT.metre && datum.geographic === 4326) return { epsg: utmCode(zone, isSouth) };
  const { utm } = datum;
  if (unit === UNIT.metre && utm && !isSouth && zone >= utm.first && zone <= utm.last)
    return { epsg: utm.series + zone };
  return keyed({ ProjectionGeoKey: UTM_PROJECTIONS[isSouth ? 'south' : 'north'] + zone });
}
