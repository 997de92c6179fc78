import type { Feature, Geometry } from 'geojson';
import { requireNow } from '#main/require-now';
import { systemOfWkt } from '../georeferencing/systems';
import { openDatabase } from '../sqlite';
import type { VectorLayer } from './layer';
import { type Field, type OutlineFeature, WGS84_WKT } from './shapefile-writer';

const wkb = (): typeof import('wkx').Geometry => requireNow('wkx').Geometry;
const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
/** By the envelope code in a geometry's flags. */
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];

function geometryOf(blob: Buffer): Geometry {
  const bytes = blob.subarray(8 + ENVELOPE_BYTES[(blob[3] >> 1) & 7]);
  // Types 8 to 12 run from CircularString to MultiSurface, and the thousands say whether there is Z or M.
  const type = (bytes[0] ? bytes.readUInt32LE(1) : bytes.readUInt32BE(1)) % 1000;
  if (type >= 8 && type <= 12) throw new Error('it holds curved geometries; save them as plain polygons');
  return wkb().parse(bytes).toGeoJSON() as Geometry;
}

export function readGeoPackage(path: string): VectorLayer[] {
  const db = openDatabase(path, { readonly: true });
  try {
    const [damage] = db.prepare<[], string>('PRAGMA quick_check(1)').pluck().all();
    if (damage !== 'ok') throw new Error('the database is damaged');
    const tables = db
      .prepare<[], [string, string, string, number, string]>(
        `SELECT table_name, column_name, organization, organization_coordsys_id, definition
       FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id)`,
      )
      .raw()
      .all();
    return tables.map(([table, column, organization, code, wkt]) => ({
      name: table,
      system: /^epsg$/i.test(organization) ? { epsg: code } : wkt.includes('[') ? systemOfWkt(wkt) : null,
      features: db
        .prepare<[], Record<string, Buffer | null>>(`SELECT * FROM ${quoted(table)}`)
        .all()
        .map(
          ({ [column]: blob, ...properties }): Feature => ({
            type: 'Feature',
            properties,
            geometry: (blob && geometryOf(blob)) as Geometry,
          }),
        ),
    }));
  } catch (error) {
    // Without SQLite's code, which would be taken for a fault of the project.
    throw new Error((error as Error).message);
  } finally {
    db.close();
  }
}

const SCHEMA = `
  PRAGMA application_id = 1196444487; PRAGMA user_version = 10300;
  CREATE TABLE gpkg_spatial_ref_sys (srs_name TEXT NOT NULL, srs_id INTEGER PRIMARY KEY, organization TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
  CREATE TABLE gpkg_contents (table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
    description TEXT DEFAULT '', last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys);
  CREATE TABLE gpkg_geometry_columns (table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents, column_name TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys, z TINYINT NOT NULL,
    m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
  INSERT INTO gpkg_spatial_ref_sys VALUES ('WGS 84', 4326, 'EPSG', 4326, '${WGS84_WKT}', NULL),
    ('Undefined Cartesian', -1, 'NONE', -1, 'undefined', NULL), ('Undefined geographic', 0, 'NONE', 0, 'undefined', NULL);`;

export function toGeoPackage(features: OutlineFeature[], fields: Field[], isPlaced: boolean): Uint8Array {
  const db = openDatabase(':memory:');
  const system = isPlaced ? 4326 : -1;
  const columns = fields
    .map(({ name, isNumber }) => `, ${quoted(name)} ${isNumber ? 'REAL' : 'TEXT'}`)
    .join('');
  db.exec(`${SCHEMA}
    INSERT INTO gpkg_contents (table_name, data_type, srs_id) VALUES ('outlines', 'features', ${system});
    INSERT INTO gpkg_geometry_columns VALUES ('outlines', 'geom', 'MULTIPOLYGON', ${system}, 0, 0);
    CREATE TABLE outlines (fid INTEGER PRIMARY KEY, geom MULTIPOLYGON${columns});`);
  const header = Buffer.from('GP\0\x01\0\0\0\0', 'latin1');
  header.writeInt32LE(system, 4);
  const insert = db.prepare(`INSERT INTO outlines VALUES (NULL, ?${', ?'.repeat(fields.length)})`);
  for (const { outline, properties } of features) {
    const geometry = wkb().parseGeoJSON({ type: 'MultiPolygon', coordinates: outline }).toWkb();
    const blob = outline.length ? Buffer.concat([header, geometry]) : null;
    insert.run(blob, ...fields.map(({ name }) => properties[name] ?? null));
  }
  const bytes = db.serialize();
  db.close();
  return bytes;
}
