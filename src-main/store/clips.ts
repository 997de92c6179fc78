import { basename } from 'node:path';
import { InputError } from '#main/shared/input-error';
import type { Clip } from '#main/shared/video/video';
import { soundStamp } from './contents';
import type { Project } from './project';
import { fullPath, storedPath } from './stored-path';

export interface StoredClip extends Clip {
  id: number;
  content: number;
  isRemoved: boolean;
}

/** Removed ones too. Each has the stamp that its file has while it is sound. */
export function listAllClips(project: Project): StoredClip[] {
  return project.db
    .prepare<[], Omit<StoredClip, 'isRemoved'> & { isRemoved: number }>(
      `SELECT id, path, ${soundStamp('clips')} AS stamp, content_id AS content, is_removed AS isRemoved FROM clips ORDER BY id`,
    )
    .all()
    .map((row) => ({ ...row, path: fullPath(project, row.path), isRemoved: row.isRemoved === 1 }));
}

export function listClips(project: Project): StoredClip[] {
  return listAllClips(project).filter(({ isRemoved }) => !isRemoved);
}

export function findClip(project: Project, id: number): StoredClip {
  const clip = listClips(project).find((stored) => stored.id === id);
  if (!clip) throw new InputError('That clip is no longer in the project.');
  return clip;
}

/** Adds a clip, or with an id points that one at a file and brings it back. Returns the id. */
export function saveClip(
  project: Project,
  { id, path, content }: { id?: number; path: string; content: number },
): number {
  const saved = project.db
    .prepare(
      'INSERT INTO clips VALUES (@id, @path, @content, 0) ON CONFLICT DO UPDATE SET path = @path, content_id = @content, is_removed = 0',
    )
    .run({ id: id ?? null, path: storedPath(project, path), content });
  return id ?? Number(saved.lastInsertRowid);
}

/** It is only marked, and keeps its results. */
export function removeClip(project: Project, id: number): void {
  const label = `removing the clip ${basename(findClip(project, id).path)}`;
  project.history.edit({ label, screen: 'video', itemId: id }, () =>
    project.db.prepare('UPDATE clips SET is_removed = 1 WHERE id = ?').run(id),
  );
}
