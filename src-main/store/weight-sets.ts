import { BUILT_IN_WEIGHTS, type WeightSet } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { Project } from './project';

/** The built-in set comes first. */
export function listWeightSets({ db }: Project): WeightSet[] {
  const saved = db
    .prepare<[], { name: string; weights: string }>('SELECT name, weights FROM weight_sets ORDER BY name')
    .all();
  return [BUILT_IN_WEIGHTS, ...saved.map(({ name, weights }) => ({ name, weights: JSON.parse(weights) }))];
}

/** A name never changes its meaning, since results cite it. */
export function addWeightSet(project: Project, { name, weights }: WeightSet): void {
  if (listWeightSets(project).some((set) => set.name.toLowerCase() === name.toLowerCase())) {
    throw new InputError(`There is already a weight set called "${name}".`);
  }
  project.history.edit({ label: `adding the weights ${name}`, screen: 'grading' }, () =>
    project.db
      .prepare('INSERT INTO weight_sets (name, weights) VALUES (?, ?)')
      .run(name, JSON.stringify(weights)),
  );
}
