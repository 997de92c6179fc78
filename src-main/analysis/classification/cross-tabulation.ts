import { type Progress, sceneBlocks } from '#main/raster/blocks';
import { emptyMask, fillOutline, pixelIndices } from '#main/raster/mask';
import { createBand } from '#main/shared/band';
import type { TrainingRegion } from '#main/shared/classification/classification';
import { boundsOf, mapOutline } from '#main/shared/outline';
import type { RasterSource } from '#main/shared/raster';
import { areaOf, finer, intersect } from '#main/shared/window';
import { masksOf } from './training-regions';

/** Pixels by reference class, and then by the map's value. Those with no data in either are left out. */
export type CrossTable<Reference> = Map<Reference, Map<number, number>>;

function add<Reference>(
  table: CrossTable<Reference>,
  reference: Reference,
  value: number,
  count: number,
): void {
  const row = table.get(reference) ?? new Map<number, number>();
  table.set(reference, row.set(value, (row.get(value) ?? 0) + count));
}

export async function tabulateRegions(
  map: RasterSource,
  regions: TrainingRegion[],
  progress?: Progress,
): Promise<CrossTable<string>> {
  const table: CrossTable<string> = new Map();
  for (const [index, region] of regions.entries()) {
    progress?.(index / regions.length);
    for (const mask of masksOf(region, map.info)) {
      const [values] = await map.read(mask.window, 0, [0]);
      for (const at of pixelIndices(mask, mask.window))
        if (!Number.isNaN(values[at])) add(table, region.className, values[at], 1);
    }
  }
  return table;
}

/** For two maps on one grid. It stops early, with a table that is too large, if either is no class map. */
export async function tabulateMaps(
  map: RasterSource,
  reference: RasterSource,
  mostClasses: number,
  progress?: Progress,
): Promise<CrossTable<number>> {
  const table: CrossTable<number> = new Map();
  const blocks = sceneBlocks(map.info, 2);
  for (const [index, block] of blocks.entries()) {
    progress?.(index / blocks.length);
    const [values] = await map.read(block, 0, [0]);
    const [references] = await reference.read(block, 0, [0]);
    for (let start = 0, end = 1; start < values.length; start = end++) {
      while (values[end] === values[start] && references[end] === references[start] && end < values.length)
        end++;
      if (!Number.isNaN(values[start] + references[start]))
        add(table, references[start], values[start], end - start);
    }
    if (table.size > mostClasses || [...table.values()].some((row) => row.size > mostClasses)) break;
  }
  return table;
}

/** A cross table as a confusion matrix. `columnOf` gives a value's class, or −1 where it is unclassified. */
export function toConfusion<Reference>(
  table: CrossTable<Reference>,
  references: Reference[],
  columnOf: (value: number) => number,
): number[][] {
  return references.map((reference) => {
    const row = new Array<number>(references.length + 1).fill(0);
    for (const [value, count] of table.get(reference) ?? [])
      row[columnOf(value) < 0 ? references.length : columnOf(value)] += count;
    return row;
  });
}

/**
 * The cross-classification map: within the regions, each pixel's cell of the confusion matrix, counted along its
 * rows. `columns` gives the column of each of the map's labels.
 */
export function crossClassification(
  labels: RasterSource,
  regions: TrainingRegion[],
  classNames: string[],
  columns: number[],
): RasterSource {
  const bounds = regions.map(({ outline }) => boundsOf(outline));
  return {
    info: { ...labels.info, bands: [createBand('cell', { role: 'derived' })] },
    async read(window, level) {
      const rows = emptyMask(window);
      const inView = regions.filter((_, at) => areaOf(intersect(bounds[at], finer(window, 2 ** level))) > 0);
      for (const { className, outline } of inView)
        fillOutline(
          rows,
          mapOutline(outline, ([x, y]) => [x / 2 ** level, y / 2 ** level]),
          1 + classNames.indexOf(className),
        );
      const [mapped] = inView.length
        ? await labels.read(window, level, [0])
        : [new Float32Array(areaOf(window))];
      return [
        mapped.map((label, at) =>
          rows.cells[at] ? (rows.cells[at] - 1) * (classNames.length + 1) + columns[label] : Number.NaN,
        ),
      ];
    },
  };
}
