import { InputError } from '#main/shared/input-error';
import type { Point } from '#main/shared/target';
import type { CoordinateSystem } from '../systems';
import { create, jsonOf } from './definitions';
import {
  call,
  context,
  doubleAt,
  doublesIn,
  integerAt,
  make,
  type Pointer,
  textAt,
  transform,
} from './library';
import { bestOperation } from './operations';
import { systemOfKeys } from './system-of-keys';

/** Values of the enumerations in proj.h. */
const TYPE = { geographic2d: 12, geographic3d: 13, compound: 16, engineering: 18, bound: 19 };
const EQUIVALENT_BUT_FOR_AXIS_ORDER = 2;
/** Above this confidence, a registered system is the one in hand, by both its terms and its name. */
const EQUIVALENT = 70;

/** The horizontal part of a system, with its axes in the order of its definition. */
function systemIn({ epsg, customSystem }: CoordinateSystem): Pointer {
  const custom =
    customSystem &&
    ('wkt' in customSystem ? customSystem.wkt : JSON.stringify(systemOfKeys(customSystem.geoKeys)));
  const system = create(custom ?? `EPSG:${epsg}`);
  if (!call('is_crs', system)) throw new InputError('its definition is not that of a coordinate system');
  return call('get_type', system) === TYPE.compound ? make('crs_get_sub_crs', [system, 0]) : system;
}

/** Files hold east before north, whatever the register says. */
function eastFirst(system: Pointer): Pointer {
  return make('normalize_for_visualization', [system]) || system;
}

function withoutShift(system: Pointer): Pointer {
  return call('get_type', system) === TYPE.bound ? make('get_source_crs', [system]) : system;
}

/** What a thread may ask of PROJ. Each throws an `InputError` whose message is a clause about the system. */
export const QUESTIONS = {
  /** The EPSG code of the same system; null where there is none, or the definition states a shift of its own. */
  identify(system: CoordinateSystem): number | null {
    const own = systemIn(system);
    if (call('get_type', own) === TYPE.bound) return null;
    const confidences = doublesIn([0]);
    const found = make('identify', [own, 'EPSG', 0, confidences], 'list_destroy');
    if (!found || call('list_get_count', found) === 0) return null;
    const confidence = integerAt(integerAt(confidences));
    call('int_list_destroy', integerAt(confidences));
    const best = make('list_get', [found, 0]);
    return confidence > EQUIVALENT ? Number(textAt(call('get_id_code', best, 0))) : null;
  },

  /** `unitM` is the length of a unit, and null for angles. `isNorthFirst` is the order of the definition. */
  axes(system: CoordinateSystem): { unitM: number | null; isNorthFirst: boolean } {
    const own = withoutShift(systemIn(system));
    const size = doublesIn([0]);
    call('cs_get_axis_info', context, make('crs_get_coordinate_system', [own]), 0, 0, 0, 0, size, 0, 0, 0);
    const isGeographic = [TYPE.geographic2d, TYPE.geographic3d].includes(call('get_type', own));
    const firstAxis = (of: Pointer): string | undefined => jsonOf(of).coordinate_system?.axis[0].name;
    return {
      unitM: isGeographic ? null : doubleAt(size),
      isNorthFirst: firstAxis(own) !== firstAxis(eastFirst(own)),
    };
  },

  areSame(a: CoordinateSystem, b: CoordinateSystem): boolean {
    const [first, second] = [a, b].map((system) => eastFirst(withoutShift(systemIn(system))));
    return call('is_equivalent_to_with_ctx', context, first, second, EQUIVALENT_BUT_FOR_AXIS_ORDER) === 1;
  },

  /** Points from one system to the other, or back, by the operation that is best at `near`, a point of `from`. */
  convert(
    from: CoordinateSystem,
    to: CoordinateSystem,
    near: Point,
    points: Point[],
    direction: 1 | -1,
  ): { points: Point[]; errorM: number } {
    const [source, target] = [from, to].map((system) => eastFirst(systemIn(system)));
    if ([source, target].some((system) => call('get_type', system) === TYPE.engineering))
      throw new InputError('it is a local grid, with no tie to the Earth');
    const { pointer, errorM } = bestOperation(source, target, near);
    return { points: transform(pointer, direction, points), errorM };
  },
};
