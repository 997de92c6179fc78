import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { namedColumns, readTable } from '#main/formats/table/read-table';
import { homeFolder } from '#main/home-folder';
import { packagePath } from '#main/package-path';
import { oneOf, textIn } from '#main/shared/fields';
import type { AdviceTable } from '#main/shared/grading/advice';
import { CAUSES } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import { OBJECT_KINDS } from '#main/shared/target';

const FILE = 'advice.csv';
/** Characters that fit beside an asset on page one. */
const LONGEST_ADVICE = 300;

const adviceRow = z.object({
  kind: oneOf('the kind', OBJECT_KINDS),
  cause: oneOf('the cause', CAUSES),
  advice: textIn('the advice', 1, LONGEST_ADVICE),
});
type AdviceRow = z.output<typeof adviceRow>;

async function readRows(path: string): Promise<AdviceRow[]> {
  const table = await readTable(path);
  const { columns, records } = namedColumns(table, { kind: ['kind'], cause: ['cause'], advice: ['advice'] });
  const header = table.rows.findLast(({ line }) => line < (records[0]?.line ?? 0));
  const seen = new Set<string>();
  return records.map(({ line, cells }) => {
    const refuse = (cause: string): InputError => new InputError(`${path}, line ${line}: ${cause}`);
    // A comma that was typed without quotation marks would otherwise cut the advice short.
    if (cells.some((cell, at) => cell && !header?.cells[at]))
      throw refuse('it has more cells than the header. Put advice that holds a comma in quotation marks.');
    const { data, error } = adviceRow.safeParse({
      kind: cells[columns.kind]?.toLowerCase(),
      cause: cells[columns.cause]?.toLowerCase(),
      advice: cells[columns.advice],
    });
    if (error) throw refuse(error.issues[0].message);
    const key = `${data.kind}, ${data.cause}`;
    if (seen.has(key)) throw refuse(`there is already a row for ${key}.`);
    seen.add(key);
    return data;
  });
}

/** The table that ships with Bandsight, with any rows of the unit's own copy, in the Bandsight folder, in their place. */
export async function readAdvice(): Promise<AdviceTable> {
  const shipped = packagePath(`resources/${FILE}`);
  const own = join(homeFolder(), FILE);
  const rows = [...(existsSync(own) ? await readRows(own) : []), ...(await readRows(shipped))];
  const adviceOn = (kind: string, cause: string): string => {
    const row = rows.find((one) => one.kind === kind && one.cause === cause);
    if (!row) throw new InputError(`${shipped}: there is no row for ${kind}, ${cause}.`);
    return row.advice;
  };
  return Object.fromEntries(
    OBJECT_KINDS.map((kind) => [
      kind,
      Object.fromEntries(CAUSES.map((cause) => [cause, adviceOn(kind, cause)])),
    ]),
  ) as AdviceTable;
}
