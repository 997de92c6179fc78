import { InputError } from '#main/shared/input-error';
import type { Point } from '#main/shared/target';
import { create } from './definitions';
import { call, context, doubleAt, doublesIn, make, type Pointer, transform } from './library';

/** Values of the enumerations in proj.h. */
const PARTIAL_INTERSECTION = 1;
const DISCARD_IF_GRID_IS_MISSING = 1;
const NEVER = 2;
const NEAR_DEGREES = 0.01;

/** For a shift that a file states, or that the register gives no accuracy for. An assumption, in metres. */
const UNRATED_SHIFT_M = 10;
/**
 * Where no shift is known, none is applied. These hold at least nine in ten of the shifts that the EPSG register does
 * know: of 122 datums on the ellipsoid of satellite positioning, and of 251 on older ones. Metres.
 */
const UNKNOWN_SHIFT_M = { satellite: 3, classical: 505 };
const SATELLITE_RADIUS_M = 6378137;

export interface Operation {
  pointer: Pointer;
  errorM: number;
}

function unknownShift(system: Pointer): number {
  const radius = doublesIn([0]);
  call('ellipsoid_get_parameters', context, make('get_ellipsoid', [system]), radius, 0, 0, 0);
  return doubleAt(radius) === SATELLITE_RADIUS_M ? UNKNOWN_SHIFT_M.satellite : UNKNOWN_SHIFT_M.classical;
}

/** A setting of PROJ's search for operations, and its values. */
type Limit = [setting: string, ...values: number[]];

const DIRECT_ONLY: Limit = ['allow_use_intermediate_crs', NEVER];

/** Those that need no grid file, in PROJ's order of preference. There is at least one. */
function operationsBetween(from: Pointer, to: Pointer, ...limits: Limit[]): Pointer[] {
  const search = make('create_operation_factory_context', [0], 'operation_factory_context_destroy');
  const usual: Limit[] = [
    ['spatial_criterion', PARTIAL_INTERSECTION],
    ['grid_availability_use', DISCARD_IF_GRID_IS_MISSING],
  ];
  for (const [setting, ...values] of [...usual, ...limits])
    call(`operation_factory_context_set_${setting}`, context, search, ...values);
  const found = make('create_operations', [from, to, search], 'list_destroy');
  const usable = Array.from({ length: found && call('list_get_count', found) }, (_, at) =>
    make('list_get', [found, at]),
  ).filter((operation) => call('coordoperation_is_instantiable', context, operation));
  if (usable.length === 0) throw new InputError('no way is known to convert it');
  return usable;
}

/** One way round by a third datum that PROJ cannot compute ends a whole search, which is then made narrower. */
function operationsNear(from: Pointer, to: Pointer, [longitude, latitude]: Point): Pointer[] {
  const here: Limit = [
    'area_of_interest',
    longitude - NEAR_DEGREES,
    latitude - NEAR_DEGREES,
    longitude + NEAR_DEGREES,
    latitude + NEAR_DEGREES,
  ];
  for (const limits of [[], [here]]) {
    try {
      return operationsBetween(from, to, ...limits);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return operationsBetween(from, to, DIRECT_ONLY);
}

/** The square degrees of an operation's area of use; null where the place lies outside it. */
function areaAround(operation: Pointer, [longitude, latitude]: Point): number | null {
  const sides = [-180, -90, 180, 90].map((side) => doublesIn([side]));
  call('get_area_of_use', context, operation, ...sides, 0);
  const [west, south, east, north] = sides.map(doubleAt);
  const eastOf = (meridian: number): number => (meridian - west + 360) % 360;
  const width = eastOf(east) || 360;
  return eastOf(longitude) <= width && latitude >= south && latitude <= north
    ? width * (north - south)
    : null;
}

/** The most accurate operation that holds at `near`, a point of `from`, and of equals the most local: as GDAL chooses. */
export function bestOperation(from: Pointer, to: Pointer, near: Point): Operation {
  // Any shift tells well enough which areas of use the point lies in.
  const [rough] = operationsBetween(from, create('OGC:CRS84'), DIRECT_ONLY);
  const [lonLat] = transform(rough, 1, [near]);
  if (!lonLat.every(Number.isFinite)) throw new InputError('the coordinates lie outside it');
  const operations = operationsNear(from, to, lonLat);
  const rated = operations.map((pointer) => {
    const isBallpark = call('coordoperation_has_ballpark_transformation', context, pointer) === 1;
    const accuracy = call('coordoperation_get_accuracy', context, pointer);
    const errorM = isBallpark ? unknownShift(from) : accuracy < 0 ? UNRATED_SHIFT_M : accuracy;
    const rank = isBallpark ? 2 : accuracy < 0 ? 1 : 0;
    return { pointer, errorM, isBallpark, rank, area: areaAround(pointer, lonLat) };
  });
  const [best] = rated
    .filter(({ area }) => area !== null)
    .sort((a, b) => a.rank - b.rank || a.errorM - b.errorM || Number(a.area) - Number(b.area));
  if (best) return best;
  // A projection is exact outside its area of use too, but nothing is known there of a shift.
  const outside = rated.find(({ isBallpark }) => isBallpark) ?? rated[0];
  return { ...outside, errorM: outside.errorM && Math.max(outside.errorM, unknownShift(from)) };
}
