import { basename, join } from 'node:path';
import { InputError } from '#main/shared/input-error';
import {
  type ModelSummary,
  scoreOf,
  strictest,
  type TrainingReport,
  top1Of,
} from '#main/shared/prediction/prediction';
import type { Project } from './project';

function summarise({
  bands,
  scenes,
  groups,
  contextBand,
  seed,
}: TrainingReport): Omit<ModelSummary, 'id' | 'name' | 'createdAt'> {
  const settingsTried = Object.values(groups[0].tuning[0]).reduce(
    (sum, { candidates }) => sum + candidates.length,
    0,
  );
  const flightCount = new Set(scenes.map(({ flight }) => flight)).size;
  return {
    training: { flightCount, contextBand, settingsTried, seed },
    bands,
    sceneCount: scenes.length,
    groups: groups.map(({ group, best, evaluations, search }) => {
      const evaluation = strictest(evaluations);
      const score = scoreOf(evaluation, best);
      return {
        group,
        best,
        split: evaluation.split,
        top1: top1Of(score),
        staticTop1: top1Of(scoreOf(evaluation, 'static')),
        delivered: score.delivered,
        search: search?.heldOut,
      };
    }),
  };
}

export function saveModel(
  { db, history }: Project,
  name: string,
  file: string,
  report: TrainingReport,
  asked?: ModelSummary['asked'],
): number {
  const insert = db.prepare('INSERT INTO models (name, created_at, file, summary) VALUES (?, ?, ?, ?)');
  const add = (): number =>
    Number(
      insert.run(name, new Date().toISOString(), file, JSON.stringify({ ...summarise(report), asked }))
        .lastInsertRowid,
    );
  return history.edit({ label: `adding the model ${name}`, screen: 'prediction' }, add);
}

/** Newest first. */
export function listModels({ db }: Project): ModelSummary[] {
  return db
    .prepare<[], { id: number; name: string; createdAt: string; summary: string }>(
      'SELECT id, name, created_at AS createdAt, summary FROM models WHERE NOT is_removed ORDER BY id DESC',
    )
    .all()
    .map(({ summary, ...model }) => ({ ...model, ...JSON.parse(summary) }));
}

export function modelPath({ db, resultsFolder }: Project, id: number): string {
  const file = db
    .prepare<[number], string>('SELECT file FROM models WHERE id = ? AND NOT is_removed')
    .pluck()
    .get(id);
  if (file === undefined) throw new InputError('That model is no longer in the project.');
  return join(resultsFolder, basename(file));
}

/** It is only marked, and its file stays. */
export function removeModel({ db, history }: Project, id: number): void {
  history.edit({ label: 'deleting a model', screen: 'prediction', itemId: id }, () =>
    db.prepare('UPDATE models SET is_removed = 1 WHERE id = ?').run(id),
  );
}
