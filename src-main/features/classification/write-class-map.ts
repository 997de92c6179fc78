import type { ClassModel } from '#main/analysis/classification/classifier';
import type { Work } from '#main/runtime/work';
import { writeRaster } from '#main/scenes/write-raster';
import {
  type ClassArea,
  legendOf,
  type MapFinish,
  reservedCodes,
} from '#main/shared/classification/classification';
import type { SourceDescription } from '#main/shared/raster';
import { describeClasses } from './sources/classes';

export interface MapRequest {
  source: SourceDescription;
  model: ClassModel;
  finish: MapFinish;
}

/** Classifies a whole scene into a GeoTIFF with class names and colours. The last area is "unclassified". */
export async function writeClassMap(
  request: MapRequest,
  path: string,
  withOverviews: boolean,
  work: Work,
): Promise<ClassArea[]> {
  const classes = legendOf(request.model.classes);
  const { sampleType, noData } = reservedCodes(request.model.classes);
  const options = {
    sampleType,
    noData,
    classes,
    countedValues: noData,
    overviews: withOverviews ? ('nearest' as const) : undefined,
  };
  const { info, counts } = await writeRaster(
    describeClasses({ ...request, output: 'codes' }),
    path,
    options,
    work,
  );
  return classes.map((own) => ({
    ...own,
    pixels: counts[0][own.code],
    hectares: info.gsd && (counts[0][own.code] * info.gsd ** 2) / 1e4,
  }));
}
