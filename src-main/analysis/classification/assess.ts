import { type MapAccuracy, UNCLASSIFIED } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import { accuracyOf } from './accuracy';
import { type CrossTable, toConfusion } from './cross-tabulation';

/** The map's code for reference classes, as the user gives them. Null says that the map has no such class. */
export type ClassCodes = [reference: string, code: number | null][];

const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The map's code for each reference class, or NaN where it has none. It refuses to guess. */
function matchClasses(
  references: string[],
  values: number[],
  mapNames: string[],
  given: ClassCodes,
): number[] {
  const stray = given.find(([name]) => !references.some((reference) => isSameName(reference, name)));
  if (stray)
    throw new InputError(
      `The reference has no class ${stray[0]}. Its classes are: ${references.join(', ')}.`,
    );
  const isNamed = mapNames.some((name) => name && name !== UNCLASSIFIED);
  const codes = references.map((reference) => {
    const pair = given.find(([name]) => isSameName(name, reference));
    if (pair) return pair[1] ?? Number.NaN;
    const code = isNamed ? mapNames.findIndex((name) => isSameName(name, reference)) : -1;
    // A number is a code only to a map that has no names of its own.
    return code >= 0 ? code : isNamed || Number.isNaN(Number(reference)) ? undefined : Number(reference);
  });
  const twice = codes.find(
    (code, at) => code !== undefined && codes.indexOf(code) !== at && !Number.isNaN(code),
  );
  if (twice !== undefined) throw new InputError(`Two classes of the reference have the map’s code ${twice}.`);
  const unmatched = references.filter((_, at) => codes[at] === undefined);
  const free = [...new Set([...values, ...mapNames.flatMap((name, code) => (name ? code : []))])]
    .filter((code) => !codes.includes(code) && mapNames[code] !== UNCLASSIFIED)
    .sort((a, b) => a - b);
  // With no class of the map left over, one that it lacks cannot be another's under a different name.
  if (unmatched.length === 0 || free.length === 0) return codes.map((code) => code ?? Number.NaN);
  throw new InputError(
    `The reference’s ${unmatched.join(', ')} cannot be matched with the map’s ${free.map((code) => (mapNames[code] ? `${mapNames[code]} (${code})` : code)).join(', ')}. Give each its code, as in --codes "${unmatched[0]}=${free[0]}", or "=none" if the map lacks it.`,
  );
}

/** The accuracy of any map, from its values tabulated against named reference classes. `mapNames` are its own names by code. */
export function assessTable(
  table: CrossTable<string>,
  mapNames: string[],
  given: ClassCodes = [],
): MapAccuracy {
  const references = [...table.keys()].sort(inNaturalOrder);
  if (references.length === 0) throw new InputError('The map and the reference share no valid pixel.');
  const values = [...new Set([...table.values()].flatMap((row) => [...row.keys()]))].sort((a, b) => a - b);
  const codes = matchClasses(references, values, mapNames, given);
  const extra = values.filter((value) => !codes.includes(value) && mapNames[value] !== UNCLASSIFIED);
  const classNames = [...references, ...extra.map((value) => mapNames[value] || `${value}`)];
  const rows: CrossTable<string | number> = table;
  const confusion = toConfusion(rows, [...references, ...extra], (value) =>
    [...codes, ...extra].indexOf(value),
  );
  return accuracyOf(classNames, confusion);
}
