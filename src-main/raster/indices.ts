import { createBand } from '#main/shared/band';
import type { Formula } from '#main/shared/imagery/formula';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import { compileExpression } from './band-maths';
import { type DerivedBand, deriveBands, passThrough } from './derive-bands';

const INDICES: Formula[] = Object.entries({ ndvi: 'red', ndre: 'eir', gndvi: 'green', bndvi: 'blue' }).map(
  ([name, other]) => ({
    name,
    expression: `(scaled(nir) - scaled(${other})) / (scaled(nir) + scaled(${other}))`,
  }),
);

export const isIndexName = (name: string): boolean =>
  INDICES.some((index) => index.name === name.toLowerCase());

export function formulaBand(source: RasterSource, { name, expression }: Formula): DerivedBand {
  const compiled = compileExpression(expression, source.info.bands);
  // What is made from a bad band is no better.
  const bad = compiled.inputs.some((band) => source.info.bands[band].bad);
  return { band: createBand(name, { role: 'derived', bad }), source, ...compiled };
}

/** The source's bands, then each formula that they allow and whose name they do not already have. */
export function withFormulas(source: RasterSource, formulas: Formula[]): RasterSource {
  const { bands } = source.info;
  const added = formulas.flatMap((formula) => {
    try {
      return bands.some(({ name }) => name === formula.name) ? [] : [formulaBand(source, formula)];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return added.length
    ? deriveBands(source.info, [...bands.map((_, index) => passThrough(source, index)), ...added])
    : source;
}

/** The source's bands, then each vegetation index that they allow. */
export function withIndices(source: RasterSource): RasterSource {
  return withFormulas(source, INDICES);
}
