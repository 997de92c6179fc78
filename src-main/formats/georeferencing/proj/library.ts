import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packagePath } from '#main/package-path';
import { InputError } from '#main/shared/input-error';
import type { Point } from '#main/shared/target';

/** An address in PROJ's memory. 0 is null. */
export type Pointer = number;
type Argument = number | string;

/** The part of Emscripten's module that is used here. */
interface WasmModule {
  FS: { writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void };
  HEAPF64: Float64Array;
  ccall(name: string, returns: string, types: string[], values: Argument[]): number;
  UTF8ToString(text: Pointer): string;
  _malloc(bytes: number): Pointer;
  _free(memory: Pointer): void;
}

const FOLDER = 'out/main/proj';
const { default: instantiate } = await import(
  pathToFileURL(packagePath(`${FOLDER}/proj-emscripten.js`)).href
);
const wasm: WasmModule = await instantiate({ print() {}, printErr() {} });
wasm.FS.writeFile('/proj.db', readFileSync(packagePath(`${FOLDER}/proj.db`)), { canOwn: true });

/** An exception may leave PROJ in mid-step, so it is then loaded afresh for the next question. */
export const health = { hasThrown: false };

/** Calls `proj_<name>` of PROJ's C interface. */
export function call(name: string, ...values: Argument[]): number {
  const types = values.map((value) => typeof value);
  try {
    return wasm.ccall(`proj_${name}`, 'number', types, values);
  } catch (error) {
    health.hasThrown = true;
    // This build of PROJ does not catch its own exceptions, each of which is a definition that it turns down.
    const reason = /^[\w:]+(?:Exception|error|argument|range): (.*)/.exec(String(error))?.[1];
    throw reason ? new InputError(`PROJ cannot work with it (${reason.slice(0, 200)})`) : error;
  }
}

/** Its network access is off, as by default, so it uses no grids of datum shifts. */
export const context: Pointer = call('context_create');
call('context_set_database_path', context, '/proj.db', 0, 0);

/** How to free each thing that was made for the question in hand. */
const releases: (() => void)[] = [];

/** Calls a function that takes the context and makes an object, which lasts until `freeAll`. */
export function make(name: string, values: Argument[], destroy: string = 'destroy'): Pointer {
  const made = call(name, context, ...values);
  if (made) releases.push(() => call(destroy, made));
  return made;
}

export function freeAll(): void {
  for (const release of releases.splice(0).reverse()) release();
}

export function textAt(text: Pointer): string {
  return wasm.UTF8ToString(text);
}

/** A copy of `values` in PROJ's memory, which lasts until `freeAll`. */
export function doublesIn(values: ArrayLike<number>): Pointer {
  const memory = wasm._malloc(8 * values.length);
  releases.push(() => wasm._free(memory));
  wasm.HEAPF64.set(values, memory / 8);
  return memory;
}

export function doubleAt(memory: Pointer): number {
  return wasm.HEAPF64[memory / 8];
}

export function integerAt(memory: Pointer): number {
  return new Int32Array(wasm.HEAPF64.buffer, memory, 1)[0];
}

/** As PJ_COORD: x, y, height, and a time that is not known. */
export function coordinatesIn(points: Point[]): Pointer {
  return doublesIn(points.flatMap(([x, y]) => [x, y, 0, Infinity]));
}

/** Runs an operation forward (1) or back (-1). A point that it cannot convert becomes infinite. */
export function transform(operation: Pointer, direction: 1 | -1, points: Point[]): Point[] {
  const memory = coordinatesIn(points);
  call('trans_array', operation, direction, points.length, memory);
  return points.map((_, at) => [doubleAt(memory + 32 * at), doubleAt(memory + 32 * at + 8)]);
}
