import { InputError } from '#main/shared/input-error';
import { call, context, doubleAt, doublesIn, make, type Pointer, textAt } from './library';

/** The members of PROJJSON that are read or replaced here. */
export interface ProjJson {
  type?: string;
  name?: string;
  id?: object;
  base_crs?: ProjJson;
  source_crs?: ProjJson;
  conversion?: ProjJson;
  transformation?: ProjJson;
  datum?: ProjJson;
  datum_ensemble?: ProjJson;
  ellipsoid?: object;
  prime_meridian?: object;
  coordinate_system?: { subtype: string; axis: Axis[] };
}

export interface Axis {
  name: string;
  abbreviation: string;
  direction: string;
  unit: string | { type: string; name: string; conversion_factor: number };
}

/** How each kind of definition starts. PROJ takes any other text for a name, and spends seconds guessing at it. */
const DEFINITIONS = [
  /^(PROJCS|GEO[GC]CS|COMPD_CS|LOCAL_CS|VERT_?CS)\s*[[(]/i,
  /^(PROJ|PROJECTED|DERIVEDPROJ|GEOG|GEOGRAPHIC|GEOD|GEODETIC|BOUND|COMPOUND|ENG|ENGINEERING)CRS\s*[[(]/i,
  /^(\{|\+[a-z]|proj=|urn:ogc:def:|https?:\/\/(www\.)?opengis\.net\/def\/)/i,
  /^[A-Z]\w+:[\w+:]+$/i,
];

/** An object from a code, a URN, WKT, PROJJSON or a PROJ string. */
export function create(definition: string): Pointer {
  const made = DEFINITIONS.some((kind) => kind.test(definition)) && make('create', [definition]);
  if (!made) throw new InputError('its definition is not understood');
  return made;
}

export function jsonOf(object: Pointer): ProjJson {
  return JSON.parse(textAt(call('as_projjson', context, object, 0)));
}

export function registered(
  kind: 'crs' | 'datum' | 'ellipsoid' | 'meridian' | 'coordinateOperation',
  code: number,
): ProjJson {
  return jsonOf(create(`urn:ogc:def:${kind}:EPSG::${code}`));
}

/** An EPSG unit of measure in metres or radians. */
export function unitSize(code: number): number {
  const size = doublesIn([0]);
  if (!call('uom_get_info_from_database', context, 'EPSG', String(code), 0, size, 0))
    throw new InputError(`the EPSG register has no unit ${code}`);
  return doubleAt(size);
}
