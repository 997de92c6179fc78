import type { Formula } from '#main/model/formula';
import type { RasterSource, SourceDescription } from '#main/model/raster';
import { deriveBands } from '#main/raster/derive-bands';
import { formulaBand, withIndices } from '#main/raster/indices';
import { openSource } from '../open-source';

type CalcSettings = Formula & { source: SourceDescription };

/** The one band that a formula gives. Opening it fails, with the cause, if the scene does not allow the formula. */
export function describeCalc(source: SourceDescription, formula: Formula): SourceDescription<CalcSettings> {
  return { kind: 'calc', settings: { ...formula, source } };
}

export default async function openCalc({ source, ...formula }: CalcSettings): Promise<RasterSource> {
  const scene = withIndices(await openSource(source));
  return deriveBands(scene.info, [formulaBand(scene, formula)]);
}
