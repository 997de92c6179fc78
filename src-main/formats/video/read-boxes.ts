import { InputError } from '#main/shared/input-error';
import type { TruthBox } from '#main/shared/video/video';
import { namedColumns, numberAt, readTable } from '../table/read-table';

const COLUMNS = {
  frame: ['frame'],
  x: ['x', 'left'],
  y: ['y', 'top'],
  width: ['w', 'width'],
  height: ['h', 'height'],
};

/** A table of boxes by their top left corners. A row with a frame and no box says that the frame is empty. */
export async function readBoxes(path: string): Promise<TruthBox[]> {
  const table = await readTable(path);
  const { columns, records } = namedColumns(table, COLUMNS);
  const boxes = records.flatMap((row) => {
    const [frame, x, y, width, height] = Object.values(columns).map((column) => numberAt(table, row, column));
    if (row.cells.length > Math.max(...Object.values(columns)) && [x, y, width, height].every(Number.isNaN))
      return [];
    if (Number.isInteger(frame) && frame >= 0 && width > 0 && height > 0 && Number.isFinite(x + y)) {
      return [{ frame, x, y, width, height }];
    }
    throw new InputError(
      `${path}, line ${row.line}: expected a whole frame number, x, y, and a positive width and height.`,
    );
  });
  if (boxes.length === 0) throw new InputError(`${path}: the table holds no boxes.`);
  return boxes;
}
