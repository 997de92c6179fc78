import type { Formula } from '#main/shared/imagery/formula';
import type { Project } from './project';
import { readSetting, saveSetting } from './settings';

/** The project's band maths. Each is a layer of every scene that has its bands. */
export function listFormulas(project: Project): Formula[] {
  return readSetting(project, 'formulas', []);
}

export function saveFormulas(project: Project, formulas: Formula[]): void {
  saveSetting(project, 'formulas', formulas);
}

/** Adds a formula, in place of any of the same name. */
export function addFormula(project: Project, formula: Formula): void {
  saveFormulas(project, [...listFormulas(project).filter(({ name }) => name !== formula.name), formula]);
}
