import { deriveBands } from '#main/raster/derive-bands';
import { formulaBand, withIndices } from '#main/raster/indices';
import { openSource } from '#main/scenes/open-source';
import type { Formula } from '#main/shared/imagery/formula';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

type CalcSettings = Formula & { source: SourceDescription };

declare module '#main/shared/raster' {
  interface SourceKinds {
    calc: CalcSettings;
  }
}

/** The one band that a formula gives. Opening it fails, with the cause, if the scene does not allow the formula. */
export function describeCalc(source: SourceDescription, formula: Formula): SourceDescription<'calc'> {
  return { kind: 'calc', settings: { ...formula, source } };
}

export default async function openCalc({ source, ...formula }: CalcSettings): Promise<RasterSource> {
  const scene = withIndices(await openSource(source));
  return deriveBands(scene.info, [formulaBand(scene, formula)]);
}
