import type { Project } from './project';

export interface ResultKey {
  sceneId: number;
  kind: string;
  /** The fingerprint of everything that the result depends on. */
  inputs: string;
}

/** Undefined where there is none, or only one for other inputs. */
export function readResult<T>({ db }: Project, key: ResultKey): T | undefined {
  const value = db
    .prepare<ResultKey, string>(
      'SELECT value FROM results WHERE scene_id = @sceneId AND kind = @kind AND inputs = @inputs',
    )
    .pluck()
    .get(key);
  return value === undefined ? undefined : JSON.parse(value);
}

/** Does nothing if the scene was removed while the result was being computed. */
export function saveResult({ db }: Project, key: ResultKey, value: unknown): void {
  db.prepare(
    'INSERT OR REPLACE INTO results SELECT id, @kind, @inputs, @value FROM scenes WHERE id = @sceneId',
  ).run({
    ...key,
    value: JSON.stringify(value),
  });
}
