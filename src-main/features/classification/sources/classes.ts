import { classMap } from '#main/analysis/classification/class-map';
import type { ClassModel } from '#main/analysis/classification/classifier';
import { deriveBands, passThrough } from '#main/raster/derive-bands';
import { withIndices } from '#main/raster/indices';
import { openSource } from '#main/scenes/open-source';
import type { MapFinish } from '#main/shared/classification/classification';
import type { RasterSource, SourceDescription } from '#main/shared/raster';

export interface ClassSourceSettings {
  source: SourceDescription;
  model: ClassModel;
  finish: MapFinish;
  /** `labels`, for the screen, has the confidence as its second band. The others have one band, to be written. */
  output: 'labels' | 'codes' | 'confidence';
}

declare module '#main/shared/raster' {
  interface SourceKinds {
    classes: ClassSourceSettings;
  }
}

/** Features, and a score for each class. */
export const BYTES_PER_PIXEL = 60;

export function describeClasses(settings: ClassSourceSettings): SourceDescription<'classes'> {
  return { kind: 'classes', settings };
}

export default async function openClasses({
  source,
  model,
  finish,
  output,
}: ClassSourceSettings): Promise<RasterSource> {
  const map = classMap(withIndices(await openSource(source)), model, finish, output === 'labels');
  return output === 'labels'
    ? map
    : deriveBands(map.info, [passThrough(map, Number(output === 'confidence'))]);
}
