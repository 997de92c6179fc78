import { basename, join } from 'node:path';
import type { ClassMapSummary } from '#main/shared/classification/classification';
import type { Project } from './project';

export interface StoredClassMap {
  path: string;
  modelPath: string;
  summary: ClassMapSummary;
  /** False once the scene's pixels have changed. */
  isCurrent: boolean;
}

export function classMapPaths(
  { resultsFolder }: Project,
  file: string,
): Pick<StoredClassMap, 'path' | 'modelPath'> {
  const stem = join(resultsFolder, 'class-maps', basename(file));
  return { path: `${stem}.tif`, modelPath: `${stem}.model` };
}

export function readClassMap(project: Project, sceneId: number): StoredClassMap | undefined {
  const row = project.db
    .prepare<[number], { file: string; summary: string; isCurrent: number }>(
      `SELECT file, summary, class_maps.revision = scenes.revision AS isCurrent
       FROM class_maps JOIN scenes ON id = scene_id WHERE id = ?`,
    )
    .get(sceneId);
  return (
    row && {
      ...classMapPaths(project, row.file),
      summary: JSON.parse(row.summary),
      isCurrent: row.isCurrent === 1,
    }
  );
}

export function saveClassMap(
  { db }: Project,
  sceneId: number,
  revision: string,
  file: string,
  summary: ClassMapSummary,
): void {
  db.prepare('INSERT OR REPLACE INTO class_maps VALUES (?, ?, ?, ?)').run(
    sceneId,
    revision,
    file,
    JSON.stringify(summary),
  );
}
