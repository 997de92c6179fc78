import { refuseProjectFile } from '#main/project/project-files';
import { isIndexName } from '#main/raster/indices';
import type { Work } from '#main/runtime/work';
import { describeFormulas } from '#main/scenes/sources/formulas';
import { writeRaster } from '#main/scenes/write-raster';
import { bandLabel, recogniseBand } from '#main/shared/band-names';
import type { Formula } from '#main/shared/imagery/formula';
import { InputError } from '#main/shared/input-error';
import type { SourceDescription } from '#main/shared/raster';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { storedSetting } from '#main/store/settings';
import { formulaList } from '../settings';
import { describeCalc } from '../sources/calc';

/** The project's band maths. Each is a layer of every scene that has its bands. */
export const storedFormulas = storedSetting('formulas', formulaList, [], {
  label: 'band maths',
  screen: 'visibility',
});

/** A scene's source with the project's formulas as further bands. */
export function withProjectFormulas(project: Project, source: SourceDescription): SourceDescription {
  return describeFormulas(source, storedFormulas.read(project));
}

/** For the key of a result: the project's formulas if any of some bands is one, since one may build on another. */
export function formulasBehind(project: Project, bands: string[] | null): Formula[] {
  const formulas = storedFormulas.read(project);
  return formulas.some(({ name }) => bands?.some((band) => band.toLowerCase() === name.toLowerCase()))
    ? formulas
    : [];
}

/** A formula of that name would stand in for a band in some scenes, and be passed over in others. */
export function refuseBandName({ name }: Formula): void {
  const band = recogniseBand(name) ?? (isIndexName(name) ? name.toLowerCase() : null);
  if (band) throw new InputError(`${name} already means the band ${bandLabel(band)}. Choose another name.`);
}

/** The one band that a formula gives in a scene. It may use only those before it, and so never itself. */
export function formulaIn(project: Project, sceneId: number, formula: Formula): SourceDescription {
  const formulas = storedFormulas.read(project);
  const place = formulas.findIndex(({ name }) => name === formula.name);
  const earlier = place < 0 ? formulas : formulas.slice(0, place);
  return describeCalc(describeFormulas(readScene(project, sceneId).source, earlier), formula);
}

export async function exportFormula(
  project: Project,
  sceneId: number,
  name: string,
  path: string,
  work: Work,
): Promise<void> {
  refuseProjectFile(project, path);
  const formula = storedFormulas.read(project).find((one) => one.name === name);
  if (!formula) throw new InputError(`There is no formula called ${name}.`);
  await writeRaster(formulaIn(project, sceneId, formula), path, { overviews: 'mean' }, work);
}
