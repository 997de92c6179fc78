import { describeFormulas } from '#main/scenes/sources/formulas';
import type { SourceDescription } from '#main/shared/raster';
import { listFormulas } from '#main/store/formulas';
import type { Project } from '#main/store/project';

/** A scene's source with the project's formulas as further bands. */
export function withProjectFormulas(project: Project, source: SourceDescription): SourceDescription {
  return describeFormulas(source, listFormulas(project));
}
