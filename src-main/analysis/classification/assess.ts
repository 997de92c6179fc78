import { type MapAccuracy, UNCLASSIFIED } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import { inNaturalOrder } from '#main/shared/natural-order';
import { accuracyOf } from './accuracy';
import { type CrossTable, toConfusion } from './cross-tabulation';
import { classesNamed } from './training-regions';

/**
 * The accuracy of any map, from its values tabulated against named reference classes. `mapNames` are its own names
 * by code. A reference class is matched by name, else by its number as a code, else by the code `classify` gives it.
 */
export function assessTable(
  table: CrossTable<string>,
  mapNames: string[],
): { accuracy: MapAccuracy; warnings: string[] } {
  const references = [...table.keys()].sort(inNaturalOrder);
  if (references.length === 0) throw new InputError('The map and the reference share no valid pixel.');
  const byName = references.map((name) =>
    mapNames.findIndex((own) => own.toLowerCase() === name.toLowerCase()),
  );
  const areNumbers = references.every((name) => !Number.isNaN(Number(name)));
  const isNamed = byName.some((code) => code >= 0);
  const codes = isNamed
    ? byName
    : areNumbers
      ? references.map(Number)
      : classesNamed(references).map(({ code }) => code);

  const values = [...new Set([...table.values()].flatMap((row) => [...row.keys()]))].sort((a, b) => a - b);
  const extra = values.filter((value) => !codes.includes(value) && mapNames[value] !== UNCLASSIFIED);
  const classNames = [...references, ...extra.map((value) => mapNames[value] || `${value}`)];
  const rows: CrossTable<string | number> = table;
  const confusion = toConfusion(rows, [...references, ...extra], (value) =>
    [...codes, ...extra].indexOf(value),
  );
  const guessed = references.map((name, at) => `${name} ${codes[at]}`).join(', ');
  // Numbers in the reference need not be the codes that the map gave to its names.
  const renamed =
    areNumbers && !isNamed
      ? codes.filter((code) => mapNames[code]).map((code) => `${code} ${mapNames[code]}`)
      : [];
  const warnings = [
    !isNamed &&
      !areNumbers &&
      `The map does not name these classes, so their codes were taken as: ${guessed}.`,
    renamed.length > 0 &&
      `The map names its classes and the reference numbers them, so the numbers were taken as: ${renamed.join(', ')}. If they mean other classes, this accuracy is wrong: use a reference with names.`,
  ];
  return { accuracy: accuracyOf(classNames, confusion), warnings: warnings.filter((text) => text !== false) };
}
