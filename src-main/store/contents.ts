import type { Input } from '#main/formats/content';
import type { Database } from '#main/formats/sqlite';
import type { Project } from './project';
import { isSettingOf } from './setting-names';
import { fullPath, storedPath } from './stored-path';

export interface Content {
  id: number;
  sampleHash: string | null;
  wholeHash: string | null;
}

/** What was at a path when it was last looked at. */
export interface SeenFile extends Pick<Input, 'path' | 'stamp' | 'sidecars'> {
  content: number;
}

type SeenRow = Omit<SeenFile, 'sidecars'> & { sidecars: string };

const CONTENT = 'SELECT contents.id, sample_hash AS sampleHash, whole_hash AS wholeHash FROM contents';
const SEEN = 'SELECT path, stamp, sidecars, content_id AS content FROM seen_files';

function selectSeen(project: Project, where: string, ...values: unknown[]): SeenFile[] {
  return project.db
    .prepare<unknown[], SeenRow>(`${SEEN} WHERE ${where}`)
    .all(...values)
    .map((row) => ({ ...row, path: fullPath(project, row.path), sidecars: JSON.parse(row.sidecars) }));
}

export function seenAt(project: Project, path: string): SeenFile | undefined {
  return selectSeen(project, 'path = ?', storedPath(project, path))[0];
}

export function placesOf(project: Project, content: number): SeenFile[] {
  return selectSeen(project, 'content_id = ?', content);
}

export function unhashedFiles(project: Project): SeenFile[] {
  return selectSeen(
    project,
    'content_id IN (SELECT id FROM contents WHERE whole_hash IS NULL) AND path IN (SELECT path FROM scene_files UNION SELECT path FROM clips)',
  );
}

export function readContent({ db }: Project, id: number): Content | undefined {
  return db.prepare<[number], Content>(`${CONTENT} WHERE id = ?`).get(id);
}

/** Those that an input may be: with its sample, or never sampled and last seen with its size and time. */
export function likeContents({ db }: Project, sampleHash: string, stamp: string): Content[] {
  return db
    .prepare<[string, string], Content>(
      `${CONTENT} WHERE sample_hash = ? UNION ${CONTENT} JOIN seen_files ON content_id = contents.id WHERE stamp = ? AND +sample_hash IS NULL`,
    )
    .all(sampleHash, stamp);
}

/** Adds a content, or with an id fills in its hashes. Returns the id. */
export function saveContent(
  { db }: Project,
  { id, sampleHash, wholeHash }: Omit<Content, 'id'> & { id?: number },
): number {
  const saved = db
    .prepare(
      `INSERT INTO contents VALUES (@id, @sampleHash, @wholeHash)
       ON CONFLICT DO UPDATE SET sample_hash = @sampleHash, whole_hash = coalesce(@wholeHash, whole_hash)`,
    )
    .run({ id: id ?? null, sampleHash, wholeHash });
  return id ?? Number(saved.lastInsertRowid);
}

export function noteSeen(project: Project, { path, stamp, sidecars, content }: SeenFile): void {
  project.db
    .prepare(`INSERT INTO seen_files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET (stamp, sidecars, content_id) = (excluded.stamp, excluded.sidecars, excluded.content_id)
       WHERE (stamp, sidecars, content_id) <> (excluded.stamp, excluded.sidecars, excluded.content_id)`)
    .run(storedPath(project, path), stamp, JSON.stringify(sidecars), content);
}

/** SQL for the stamp that a record's file has while it holds the record's content. No file has the empty one. */
export function soundStamp(record: string): string {
  return `coalesce((SELECT stamp FROM seen_files WHERE path = ${record}.path AND content_id = ${record}.content_id), '')`;
}

/** Every path that the project has a file at, as it is stored. */
export function storedPaths(db: Database): string[] {
  return db.prepare<[], string>('SELECT path FROM scene_files UNION SELECT path FROM clips').pluck().all();
}

export function replaceStoredPath(db: Database, from: string, to: string): void {
  for (const table of ['scene_files', 'clips', 'seen_files'])
    db.prepare(`UPDATE OR REPLACE ${table} SET path = ? WHERE path = ?`).run(to, from);
}

/** Those, and every other path at which the project has seen one of its files. */
export function seenOrStoredPaths(db: Database): string[] {
  return [
    ...new Set([...storedPaths(db), ...db.prepare<[], string>('SELECT path FROM seen_files').pluck().all()]),
  ];
}

/** A saved classifier is named by its path, in the classification's settings and in each map that it made. */
export function replaceClassifierPaths(db: Database, replace: (path: string) => string): void {
  db.function('replaced_path', (path) => replace(String(path)));
  for (const [table, where, field] of [
    ['settings', isSettingOf('classification'), '$.savedModel'],
    ['results', "method = 'class map'", '$.recipe.savedModel'],
  ]) {
    db.exec(`UPDATE ${table} SET value = json_set(value, '${field}', replaced_path(value ->> '${field}'))
      WHERE ${where} AND value ->> '${field}' IS NOT NULL`);
  }
}
