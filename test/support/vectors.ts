import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '#main/formats/sqlite';
import { unzipFiles } from '#main/formats/zip';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import { rectangle } from './rasters';

/** Saves outlines as a.shp and its parts. `replaced` gives other contents by ending, or null to leave a part out. */
export async function writeShapefile(folder, features, replaced = {}) {
  for (const [name, bytes] of Object.entries(await unzipFiles(await encodeFeatures(features, 'zip')))) {
    const { [name.slice(-3)]: content = bytes } = replaced;
    if (content !== null)
      writeFileSync(
        join(folder, `a${name.slice(-4)}`),
        typeof content === 'function' ? content(Buffer.from(bytes)) : content,
      );
  }
  return join(folder, 'a.shp');
}

/** A GeoPackage with a car in the layer "outlines", and the range in "boundary", under the attribute `field`. */
export async function twoLayers(path, info, field) {
  const features = [
    { outline: rectangle(8, 10, 6, 5), properties: { class: 'car', unit: 'B company' } },
    { outline: rectangle(2, 2, 28, 28), properties: { class: 'range' } },
  ];
  writeFileSync(path, await encodeFeatures(placeFeatures(features, info), 'gpkg'));
  const db = openDatabase(path);
  db.exec(`
    CREATE TABLE boundary AS SELECT geom, class AS ${field} FROM outlines WHERE fid = 2;
    DELETE FROM outlines WHERE fid = 2;
    INSERT INTO gpkg_contents (table_name, data_type) VALUES ('boundary', 'features');
    INSERT INTO gpkg_geometry_columns SELECT 'boundary', 'geom', 'MULTIPOLYGON', srs_id, 0, 0 FROM gpkg_geometry_columns;`);
  db.close();
}
