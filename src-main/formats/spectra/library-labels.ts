import { InputError } from '#main/shared/input-error';
import { labelKey } from '#main/shared/sensor/spectral-library';
import { counted } from '#main/shared/wording';
import { readTable } from '../table/read-table';

const NAMES_LISTED = 5;

function some(names: string[]): string {
  return `${names.slice(0, NAMES_LISTED).join(', ')}${names.length > NAMES_LISTED ? ', …' : ''}`;
}

/** The columns of a second file, lined up with the spectra by whichever column holds their names. */
export async function readLibraryLabels(
  path: string,
  names: string[],
  count: number,
): Promise<{ fields: Record<string, string[]>; warnings: string[] }> {
  const [header, ...records] = (await readTable(path)).rows.map(({ cells }) => cells);
  const fieldsOf = (rows: (string[] | undefined)[]): Record<string, string[]> =>
    Object.fromEntries(
      header.flatMap((field, column) => (field ? [[field, rows.map((cells) => cells?.[column] ?? '')]] : [])),
    );
  if (names.length === 0) {
    if (records.length === count) return { fields: fieldsOf(records), warnings: [] };
    throw new InputError(
      `${path}: ${counted(records.length, 'label')} for ${counted(count, 'unnamed spectrum', 'unnamed spectra')}.`,
    );
  }

  const known = new Set(names.map(labelKey));
  const matches = header.map(
    (_, column) => records.filter((cells) => known.has(labelKey(cells[column]))).length,
  );
  const key = matches.indexOf(Math.max(...matches));
  if (matches[key] === 0)
    throw new InputError(
      `${path}: the labels match no spectrum. No column holds their names, such as ${some(names)}.`,
    );
  // A name may repeat; its rows are then taken in order.
  const waiting = new Map<string, string[][]>();
  for (const cells of records)
    waiting.set(labelKey(cells[key]), [...(waiting.get(labelKey(cells[key])) ?? []), cells]);
  const rows = names.map((name) => {
    const own = waiting.get(labelKey(name)) ?? [];
    return own.length > 1 ? own.shift() : own[0];
  });
  const unmatched = records
    .map((cells) => cells[key] ?? '')
    .filter((name) => !known.has(labelKey(name)) && name !== header[key]);
  return {
    fields: fieldsOf(rows),
    warnings: unmatched.length ? [`${path}: no spectrum matches the labels of ${some(unmatched)}.`] : [],
  };
}
