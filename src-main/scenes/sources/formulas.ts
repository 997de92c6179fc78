import { withFormulas, withIndices } from '#main/raster/indices';
import type { Formula } from '#main/shared/imagery/formula';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import { openSource } from '../open-source';

interface FormulaSettings {
  source: SourceDescription;
  formulas: Formula[];
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    formulas: FormulaSettings;
  }
}

/** A scene with its indices and then the formulas as further bands. Each formula may use those before it. */
export function describeFormulas(source: SourceDescription, formulas: Formula[]): SourceDescription {
  return formulas.length ? { kind: 'formulas', settings: { source, formulas } } : source;
}

export default async function openFormulas({ source, formulas }: FormulaSettings): Promise<RasterSource> {
  return formulas.reduce(
    (known, formula) => withFormulas(known, [formula]),
    withIndices(await openSource(source)),
  );
}
