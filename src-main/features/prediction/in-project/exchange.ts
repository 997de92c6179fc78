import { readFile } from 'node:fs/promises';
import { parse } from 'node:path';
import type { Work } from '#main/runtime/work';
import { modelPath } from '#main/store/models';
import type { Project } from '#main/store/project';
import readReport from '../tasks/report';
import withIndices from '../tasks/with-indices';
import { optimisedIndices } from './indices';
import { addModel } from './models';

/** A model's file for another station, with the project's optimised indices in it. */
export function exportModel(project: Project, id: number, work: Work): Promise<Uint8Array> {
  const model = modelPath(project, id);
  const indices = optimisedIndices.read(project);
  return indices.length ? work.run(withIndices, { model, indices }) : readFile(model);
}

/** Its indices come with it, for the groups that have none here. */
export async function importModel(project: Project, path: string, work: Work): Promise<number> {
  const report = await work.run(readReport, { model: path });
  const id = await addModel(project, parse(path).name, await readFile(path), report);
  const own = optimisedIndices.read(project);
  const brought = report.indices?.filter(({ group }) => own.every((index) => index.group !== group)) ?? [];
  if (brought.length) optimisedIndices.save(project, [...own, ...brought]);
  return id;
}
