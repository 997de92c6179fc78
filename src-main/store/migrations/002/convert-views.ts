import { fingerprint } from '#main/formats/fingerprint';
import type { Database } from '#main/formats/sqlite';
import { resultKey } from '../../results';

interface OldCandidate {
  scene_id: number;
  method: string;
  verdict: string;
  target_id: number | null;
  made_target: number;
  found: string;
  isCurrent: number;
  revision: string;
}

const COPY_TARGETS = `
  INSERT INTO objects (name) SELECT DISTINCT asset FROM old_asset_links;
  INSERT INTO views (id, scene_id, origin, verdict, class, note, outline, object_id)
    SELECT id, scene_id, 'drawn', 'confirmed', class, note, outline,
      (SELECT objects.id FROM old_asset_links JOIN objects ON name = asset WHERE target_id = old_targets.id)
    FROM old_targets;`;

/** Format 1 kept only a fingerprint of each labelled shape, which tells whether its target is still as it came. */
function convertLabels(db: Database): void {
  const rows = db
    .prepare<[], { sceneId: number; print: string; id: number | null; className: string; outline: string }>(
      `SELECT shapes.scene_id AS sceneId, fingerprint AS print, id, class AS className, outline
       FROM old_imported_shapes AS shapes LEFT JOIN old_targets ON id = target_id`,
    )
    .all();
  for (const { sceneId, print, id, className, outline } of rows) {
    const shape = { className, outline: JSON.parse(outline) };
    const isUnedited = id !== null && fingerprint([className, shape.outline]) === print;
    const labelled = JSON.stringify({ print, shape: isUnedited ? shape : null });
    if (id !== null)
      db.prepare("UPDATE views SET origin = 'imported', labelled = ? WHERE id = ?").run(labelled, id);
    else
      db.prepare(
        "INSERT INTO views (scene_id, origin, verdict, outline, labelled, is_removed) VALUES (?, 'imported', 'confirmed', '[]', ?, 1)",
      ).run(sceneId, labelled);
  }
}

/** A confirmed candidate and its target become one view. One whose target was deleted is a removed view. */
function convertCandidates(db: Database): void {
  const rows = db
    .prepare<[], OldCandidate>(
      `SELECT scene_id, method, verdict, target_id, made_target, found, scenes.revision,
         old_candidates.revision = old_scenes.revision AS isCurrent
       FROM old_candidates JOIN old_scenes ON old_scenes.id = scene_id JOIN scenes ON scenes.id = scene_id
       ORDER BY made_target DESC, old_candidates.id`,
    )
    .all();
  for (const { scene_id: sceneId, method, verdict, target_id: targetId, ...row } of rows) {
    const { outline, ...measured } = JSON.parse(row.found);
    // They are the user's work in hand, so they stay listed, on the scale that they were scored on.
    const key = row.isCurrent ? resultKey('candidates', 2, [row.revision, []]) : '';
    const search = JSON.stringify({ method, bands: null, key });
    if (verdict === 'confirmed' && targetId !== null)
      db.prepare(
        "UPDATE views SET search = ?, found = ?, origin = iif(?, 'detected', origin) WHERE id = ? AND found IS NULL",
      ).run(search, JSON.stringify(measured), row.made_target, targetId);
    else
      db.prepare(
        "INSERT INTO views (scene_id, origin, verdict, outline, search, found, is_removed) VALUES (?, 'detected', ?, ?, ?, ?, ?)",
      ).run(
        sceneId,
        verdict,
        JSON.stringify(outline),
        search,
        JSON.stringify(measured),
        Number(verdict === 'confirmed'),
      );
  }
}

export function convertViews(db: Database): void {
  db.exec(COPY_TARGETS);
  convertLabels(db);
  convertCandidates(db);
  // Every target of format 1 was an asset. Those that a detector found, and nobody linked, may be a stranger's.
  db.exec("UPDATE views SET is_own = 1 WHERE origin = 'drawn' OR object_id IS NOT NULL");
}
