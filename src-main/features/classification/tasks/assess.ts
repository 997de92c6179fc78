import { assessTable, type ClassCodes } from '#main/analysis/classification/assess';
import {
  type CrossTable,
  tabulateMaps,
  tabulateRegions,
} from '#main/analysis/classification/cross-tabulation';
import { readCategoryNames } from '#main/formats/category-names';
import { VECTOR_FILE } from '#main/formats/vector/read-vector';
import type { Progress } from '#main/raster/blocks';
import { expectSameGrid, readVectorRegions } from '#main/raster/read-regions';
import { defineTask } from '#main/runtime/task';
import { openSource } from '#main/scenes/open-source';
import { describeFile } from '#main/scenes/source-files';
import { reading } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import { CLASSIFY_LIMITS, UNCLASSIFIED } from '#main/shared/classification/classification';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import type { OutlineChoice } from '#main/shared/targets/outline-file';

interface Assessment {
  mapPath: string;
  reference: string;
  choice: OutlineChoice;
  codes?: ClassCodes;
}

async function againstRaster(
  map: RasterSource,
  mapPath: string,
  path: string,
  progress: Progress,
): Promise<CrossTable<string>> {
  const reference = await openSource(describeFile(path));
  expectSameGrid(path, reference.info, map.info);
  const table = await tabulateMaps(map, reference, CLASSIFY_LIMITS.classes, progress);
  if (table.size > CLASSIFY_LIMITS.classes)
    throw new InputError(`${path}: too many different values for a class map.`);
  const [names, mapNames] = await Promise.all([path, mapPath].map(readCategoryNames));
  // A 0 that neither file names, and that the map never gives, is ground that nobody labelled.
  const isUnlabelled = !names[0] && !mapNames[0] && [...table.values()].every((row) => !row.has(0));
  const labelled = [...table].filter(
    ([code]) => names[code] !== UNCLASSIFIED && !(code === 0 && isUnlabelled),
  );
  return new Map(labelled.map(([code, row]) => [(mapNames.length && names[code]) || `${code}`, row]));
}

export default defineTask(
  'classification/assess',
  async ({ mapPath, reference, choice, codes }: Assessment, progress) => {
    const map = await openSource(describeFile(mapPath));
    const vector = VECTOR_FILE.test(reference) ? await readVectorRegions(reference, choice, map.info) : null;
    const table = await (vector
      ? tabulateRegions(map, vector.regions, progress)
      : againstRaster(map, mapPath, reference, progress));
    if ([...table.values()].some((row) => row.size > CLASSIFY_LIMITS.classes))
      throw new InputError(`${mapPath}: too many different values for a class map.`);
    return {
      accuracy: assessTable(table, await readCategoryNames(mapPath), codes),
      warnings: vector?.warnings ?? [],
    };
  },
  { lane: 'quick', memory: ({ mapPath }) => reading(describeFile(mapPath), 100 * MB) },
);
