import { toCsv } from '#main/formats/table/write-csv';
import type { OutlineFeature } from '#main/formats/vector/shapefile-writer';
import { georeference } from '#main/raster/georeference';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import type { Candidate, Verdict } from '#main/shared/detection/detection';
import type { RasterInfo } from '#main/shared/raster';

export const CANDIDATE_FORMATS = ['geojson', 'kml', 'csv'] as const;

export interface SceneCandidates {
  name: string;
  info: RasterInfo;
  candidates: (Candidate & { verdict?: Verdict; className?: string })[];
}

const COLUMNS =
  'scene rank verdict class score likelihood x y longitude latitude pixels size_m band camera_lon camera_lat position'.split(
    ' ',
  );

function featuresOf({ name, info, candidates }: SceneCandidates): OutlineFeature[] {
  const place = georeference(info);
  const features = candidates.map((candidate, at) => {
    const {
      outline,
      x,
      y,
      score,
      likelihood = null,
      pixels,
      sizeM,
      band,
      verdict = 'open',
      className = 'candidate',
    } = candidate;
    const [longitude, latitude] = place?.toLonLat([x + 0.5, y + 0.5]) ?? [null, null];
    const properties = {
      scene: name,
      rank: at + 1,
      verdict,
      class: className,
      score,
      likelihood,
      x,
      y,
      longitude,
      latitude,
      pixels,
      size_m: sizeM,
      band,
    };
    return { outline, properties };
  });
  return placeFeatures(features, info);
}

/** The text of a file of candidates. Each scene's are loaded in turn, since a whole card's outlines can fill the memory. */
export async function* candidateText<Item>(
  scenes: Item[],
  load: (scene: Item) => Promise<SceneCandidates>,
  format: (typeof CANDIDATE_FORMATS)[number],
): AsyncGenerator<string> {
  const features: OutlineFeature[] = [];
  for (const scene of scenes) features.push(...featuresOf(await load(scene)));
  yield format === 'csv'
    ? toCsv(
        COLUMNS,
        features.map(({ properties }) => COLUMNS.map((column) => properties[column])),
      )
    : Buffer.from(await encodeFeatures(features, format)).toString();
}
