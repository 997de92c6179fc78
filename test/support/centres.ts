import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openRasterFile } from '#main/formats/raster-file';
import { georeference, positionCaveat } from '#main/raster/georeference';
import { metresFrom } from '#main/shared/georeference';

/**
 * For each file in a folder's centres.csv, the metres between our centre and the one listed. It is null where we give
 * no position, and NaN where only we give one.
 */
export async function centreMisses(folder) {
  const rows = readFileSync(join(folder, 'centres.csv'), 'utf8').trim().split(/\r?\n/).slice(1);
  const misses = [];
  for (const [file, ...listed] of rows.map((row) => row.split(','))) {
    const { info } = await openRasterFile(join(folder, file));
    const centre = georeference(info)?.toLonLat([info.width / 2, info.height / 2]);
    const judged: [number, number] = [Number.parseFloat(listed[0]), Number.parseFloat(listed[1])];
    misses.push({
      file,
      metres: centre ? Math.hypot(...metresFrom(centre, judged)) : null,
      caveat: positionCaveat(info),
    });
  }
  return misses;
}
