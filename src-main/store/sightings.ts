import type { ObjectFigures } from '#main/shared/detection/objects';
import type { Project } from './project';

/** An object as one search found it. */
export interface Sighting {
  id: number;
  /** Null on the list of its views' flight. Any other list, such as that of the changes between two flights, has a name. */
  list: string | null;
  number: number;
  /** Null for a target that no search has found. */
  figures: ObjectFigures | null;
}

/** The sightings that have a view in some scenes, by id. */
export function sightingsIn({ db }: Project, sceneIds: number[]): Map<number, Sighting> {
  const rows = db
    .prepare<[string], Omit<Sighting, 'figures'> & { figures: string }>(
      `SELECT id, list, number, figures FROM sightings
       WHERE id IN (SELECT sighting_id FROM views WHERE scene_id IN (SELECT value FROM json_each(?)))`,
    )
    .all(JSON.stringify(sceneIds));
  return new Map(rows.map((row) => [row.id, { ...row, figures: JSON.parse(row.figures) }]));
}

/** Returns its id. */
export function addSighting({ db }: Project, { list, number, figures }: Omit<Sighting, 'id'>): number {
  const insert = db.prepare('INSERT INTO sightings (list, number, figures) VALUES (?, ?, ?)');
  return Number(insert.run(list, number, figures && JSON.stringify(figures)).lastInsertRowid);
}

export function saveSighting({ db }: Project, { id, number, figures }: Omit<Sighting, 'list'>): void {
  db.prepare('UPDATE sightings SET number = ?, figures = ? WHERE id = ?').run(
    number,
    figures && JSON.stringify(figures),
    id,
  );
}

export function dropEmptySightings({ db }: Project): void {
  db.exec('DELETE FROM sightings WHERE NOT EXISTS (SELECT 1 FROM views WHERE sighting_id = sightings.id)');
}
