import { InputError } from '#main/shared/input-error';
import type { Clip, ClipDetections } from '#main/shared/video/video';
import type { Study, Tuning } from '#main/shared/video/video-study';
import type { Project } from './project';

export interface StoredClip extends Clip {
  id: number;
}

export interface ClipResults {
  detections: ClipDetections;
  tuning: Tuning;
  study: Study;
}

export function listClips({ db }: Project): StoredClip[] {
  return db.prepare<[], StoredClip>('SELECT id, path, stamp FROM clips ORDER BY id').all();
}

export function findClip(project: Project, id: number): StoredClip {
  const clip = listClips(project).find((stored) => stored.id === id);
  if (!clip) throw new InputError('That clip is no longer in the project.');
  return clip;
}

/** Adds a clip or finds it again. If its file has changed, its detections are dropped. */
export function saveClip({ db }: Project, { path, stamp }: Clip): StoredClip {
  return db
    .prepare<Clip, StoredClip>(
      `INSERT INTO clips (path, stamp) VALUES (@path, @stamp)
       ON CONFLICT (path) DO UPDATE SET detections = iif(stamp = @stamp, detections, NULL), stamp = @stamp
       RETURNING id, path, stamp`,
    )
    .get({ path, stamp }) as StoredClip;
}

export function removeClip({ db }: Project, id: number): void {
  db.prepare('DELETE FROM clips WHERE id = ?').run(id);
}

export function readClipResult<Kind extends keyof ClipResults>(
  { db }: Project,
  id: number,
  kind: Kind,
): ClipResults[Kind] | null {
  return JSON.parse(
    db.prepare<[number], string>(`SELECT ${kind} FROM clips WHERE id = ?`).pluck().get(id) ?? 'null',
  );
}

export function saveClipResult<Kind extends keyof ClipResults>(
  { db }: Project,
  id: number,
  kind: Kind,
  result: ClipResults[Kind],
): void {
  db.prepare(`UPDATE clips SET ${kind} = ? WHERE id = ?`).run(JSON.stringify(result), id);
}

/** The same frames in another place, so their results hold. */
export function moveClip({ db }: Project, clip: StoredClip): void {
  db.prepare('UPDATE clips SET path = @path, stamp = @stamp WHERE id = @id').run(clip);
}
