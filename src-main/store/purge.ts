import type { Database } from '#main/formats/sqlite';
import { deleteOwnerlessSettings } from './setting-names';

const REMOVED_SCENES = 'SELECT id FROM scenes WHERE is_removed';

/**
 * Takes out of a copy of a project all that the analyst has removed or undone, with its results,
 * so that none of it goes to another station.
 */
export function purgeRemoved(db: Database): void {
  db.transaction(() => {
    deleteRemovedRecords(db);
    deleteOwnerlessSettings(db);
  })();
  db.exec('VACUUM');
}

function deleteRemovedRecords(db: Database): void {
  db.exec(`
    DELETE FROM changes;
    DELETE FROM edits;
    -- These may still describe a view that has been deleted since.
    DELETE FROM results WHERE method IN ('visibility', 'context') AND subject IN (SELECT scene_id FROM views WHERE is_removed);
    DELETE FROM views WHERE scene_id IN (${REMOVED_SCENES}) OR (is_removed AND labelled IS NULL);
    -- A labelled view stays as a mark, so that importing its label file again does not bring it back.
    UPDATE views SET class = NULL, note = '', outline = '[]', object_id = NULL, sighting_id = NULL, search = NULL, found = NULL,
      labelled = json_set(labelled, '$.shape', NULL) WHERE is_removed;
    DELETE FROM objects WHERE id NOT IN (SELECT object_id FROM views WHERE object_id IS NOT NULL);
    DELETE FROM sightings WHERE id NOT IN (SELECT sighting_id FROM views WHERE sighting_id IS NOT NULL);
    DELETE FROM training_regions WHERE scene_id IN (${REMOVED_SCENES});
    DELETE FROM scene_files WHERE scene_id IN (${REMOVED_SCENES});
    DELETE FROM scenes WHERE is_removed;
    DELETE FROM received_findings WHERE flight_id NOT IN (SELECT flight_id FROM scenes);
    DELETE FROM flights WHERE id NOT IN (SELECT flight_id FROM scenes);
    DELETE FROM sensor_designs WHERE library_id IN (SELECT id FROM libraries WHERE is_removed);
    DELETE FROM libraries WHERE is_removed;
    DELETE FROM models WHERE is_removed;
    DELETE FROM clips WHERE is_removed;
    DELETE FROM results WHERE NOT (method = 'compared detectors'
      OR method IN ('ranges', 'visibility', 'context', 'recommendation', 'alignment', 'overlaps', 'class map', 'compared methods')
        AND subject IN (SELECT id FROM scenes)
      OR method IN ('tracks', 'tuning', 'study') AND subject IN (SELECT id FROM clips)
      OR method IN ('grade', 'siting', 'better spot') AND subject IN (SELECT id FROM views WHERE NOT is_removed));
    DELETE FROM seen_files WHERE path NOT IN (SELECT path FROM scene_files UNION SELECT path FROM clips);`);
}

/** What the names of the files in `results/` that the project still uses start with, below that folder. */
export function usedResultFiles(db: Database): string[] {
  return db
    .prepare<[], string>(
      `SELECT file FROM models UNION SELECT 'reports/' || id FROM reports
       UNION SELECT 'class-maps/' || (value ->> 'file') FROM results WHERE method = 'class map'`,
    )
    .pluck()
    .all();
}
