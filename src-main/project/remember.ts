import { fingerprint } from '#main/formats/fingerprint';
import { isStale } from '#main/scenes/source-files';
import type { Project } from '#main/store/project';
import { readResult, saveResult } from '#main/store/results';
import { readScene } from '#main/store/scenes';

export interface ResultRequest {
  sceneId: number;
  kind: string;
  /** Everything that the result depends on. */
  inputs: unknown;
}

/** A scene's stored result of one kind, if `inputs` are what it came from. */
export function recall<Result>(project: Project, request: ResultRequest): Result | undefined {
  if (isStale(readScene(project, request.sceneId).source)) return undefined;
  return readResult<Result>(project, { ...request, inputs: fingerprint(request.inputs) });
}

/** So that two requests for one result, such as a pass over an orthophoto, share the work. */
const underWay = new Map<string, Promise<unknown>>();

/** The same, computed and stored if need be. */
export async function remember<Result>(
  project: Project,
  request: ResultRequest,
  compute: () => Promise<Result>,
): Promise<Result> {
  const stored = recall<Result>(project, request);
  if (stored !== undefined) return stored;
  const name = fingerprint([project.folder, request]);
  // The first request may be cancelled, and this one then starts afresh.
  const computing = (underWay.get(name) as Promise<Result> | undefined)?.catch(compute) ?? compute();
  underWay.set(name, computing);
  const result = await computing.finally(() => underWay.delete(name));
  if (project.db.open && !project.isReadOnly)
    saveResult(project, { ...request, inputs: fingerprint(request.inputs) }, result);
  return result;
}
