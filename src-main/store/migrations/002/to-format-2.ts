import type { Database } from '#main/formats/sqlite';
import { convertResults } from './convert-results';
import { convertScenes } from './convert-scenes';
import { convertViews } from './convert-views';

const REBUILT =
  'scenes targets imported_shapes candidates asset_links classes target_groups training_regions class_maps results clips settings weight_sets'.split(
    ' ',
  );

const COPY_PLAIN_RECORDS = `
  INSERT INTO target_groups (name) SELECT name FROM old_target_groups ORDER BY rowid;
  INSERT INTO classes (name, colour, target_group) SELECT name, colour, target_group FROM old_classes;
  INSERT INTO training_regions SELECT * FROM old_training_regions;
  INSERT INTO weight_sets (name, weights) SELECT name, weights FROM old_weight_sets;
  INSERT INTO bookmarks SELECT * FROM old_settings WHERE name IN ('sampleComplete', 'unfinishedTraining');
  INSERT INTO settings (name, value) SELECT * FROM old_settings
    WHERE name NOT IN ('sampleComplete', 'unfinishedTraining', 'detectorEvaluation')
      AND (name NOT LIKE 'backgrounds %' OR name IN (SELECT 'backgrounds ' || id FROM old_scenes));`;

/** Rebuilds format 1's records as flights, scenes, views and objects. Every id of a scene, target or clip stays. */
export function toFormat2(db: Database, folder: string, tables: string): void {
  for (const table of REBUILT) db.exec(`ALTER TABLE ${table} RENAME TO old_${table}`);
  db.exec(tables);
  db.exec(COPY_PLAIN_RECORDS);
  convertScenes(db, folder);
  convertViews(db);
  convertResults(db);
  for (const table of REBUILT) db.exec(`DROP TABLE old_${table}`);
}
