import { fingerprint } from '#main/formats/fingerprint';
import type { Database } from '#main/formats/sqlite';
import type { ClassMapSummary, Recipe } from '#main/shared/classification/classification';
import { DEFAULT_RECIPE } from '#main/shared/classification/classification';
import type { Formula } from '#main/shared/imagery/formula';
import type { TargetShape } from '#main/shared/target';
import { resultKey } from '../../results';

// Results that the analyst asked for get the keys that version 1 of each method gives them. The rest, such as TVI and
// grades, are computed again when they are next needed.

function oldSetting(db: Database, name: string): unknown {
  return JSON.parse(
    db.prepare<[string], string>('SELECT value FROM old_settings WHERE name = ?').pluck().get(name) ?? 'null',
  );
}

function save(db: Database, method: string, subject: number, inputs: unknown, value: unknown): void {
  const key = inputs === undefined ? '' : resultKey(method, 1, inputs);
  db.prepare('INSERT INTO results VALUES (?, ?, ?, ?)').run(method, subject, key, JSON.stringify(value));
}

function shapesIn(db: Database, table: string, sceneId: number): (TargetShape & { id: number })[] {
  return db
    .prepare<[number], { id: number; className: string; outline: string }>(
      `SELECT id, class AS className, outline FROM ${table} WHERE scene_id = ? ORDER BY id`,
    )
    .all(sceneId)
    .map((row) => ({ ...row, outline: JSON.parse(row.outline) }));
}

const withoutIds = (shapes: TargetShape[]): TargetShape[] =>
  shapes.map(({ className, outline }) => ({ className, outline }));

function convertClassResults(db: Database): void {
  const formulas = (oldSetting(db, 'formulas') ?? []) as Formula[];
  const recipe = (oldSetting(db, 'classification') ?? DEFAULT_RECIPE) as Recipe;
  const rows = db
    .prepare<
      [],
      Record<'revision' | 'source' | 'file' | 'summary' | 'inputs' | 'runs', string> & {
        id: number;
        isCurrent: number;
      }
    >(
      `SELECT scenes.id, scenes.revision, source, file, summary, maps.revision = old_scenes.revision AS isCurrent, inputs, value AS runs
       FROM scenes JOIN old_scenes USING (id) LEFT JOIN old_class_maps AS maps ON maps.scene_id = scenes.id
         LEFT JOIN old_results ON old_results.scene_id = scenes.id AND kind = 'methods'
       WHERE file IS NOT NULL OR runs IS NOT NULL`,
    )
    .all();
  for (const { id, revision, file, ...row } of rows) {
    const regions = shapesIn(db, 'old_training_regions', id);
    const source = JSON.parse(row.source);
    const oldGround = {
      source: formulas.length ? { kind: 'formulas', settings: { source, formulas } } : source,
      regions,
    };
    const ground = { revision, regions: withoutIds(regions), formulas, model: null };
    if (row.runs) {
      const inputs =
        row.inputs === fingerprint(oldGround) ? [ground, recipe.settings, recipe.finish] : undefined;
      save(db, 'compared methods', id, inputs, JSON.parse(row.runs));
    }
    if (!file) continue;
    const summary: ClassMapSummary = JSON.parse(row.summary);
    const isOfRecipe = summary.inputs === fingerprint([oldGround, recipe]) && recipe.savedModel === null;
    const value = { file, summary, recipe: isOfRecipe ? recipe : null };
    save(db, 'class map', id, row.isCurrent ? ground : undefined, value);
  }
}

function convertClipResults(db: Database): void {
  const rows = db
    .prepare<[], Record<'detections' | 'tuning' | 'study', string | null> & { id: number; content: number }>(
      'SELECT id, content_id AS content, detections, tuning, study FROM clips JOIN old_clips USING (id)',
    )
    .all();
  for (const { id, content, detections, tuning, study } of rows)
    for (const [method, value] of Object.entries({ tracks: detections, tuning, study }))
      if (value) save(db, method, id, content, JSON.parse(value));
}

/** Format 1 did not note which scenes and targets it was made from, so it can only count as old. */
function convertDetectorComparison(db: Database): void {
  const comparison = oldSetting(db, 'detectorEvaluation');
  if (comparison) save(db, 'compared detectors', 0, undefined, { comparison, sceneIds: [], bands: [] });
}

export function convertResults(db: Database): void {
  convertClassResults(db);
  convertClipResults(db);
  convertDetectorComparison(db);
}
