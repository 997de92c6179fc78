import { fingerprint } from '#main/formats/fingerprint';
import type { Project } from '#main/store/project';
import { readResult, saveResult } from '#main/store/results';

/** A scene's result of one kind: the stored one while `inputs` are what it came from, or else a new one. */
export async function remember<Result>(
  project: Project,
  { sceneId, kind, inputs }: { sceneId: number; kind: string; inputs: unknown },
  compute: () => Promise<Result>,
): Promise<Result> {
  const key = { sceneId, kind, inputs: fingerprint(inputs) };
  const stored = readResult<Result>(project, key);
  if (stored !== undefined) return stored;
  const result = await compute();
  if (project.db.open && !project.db.readonly) saveResult(project, key, result);
  return result;
}
