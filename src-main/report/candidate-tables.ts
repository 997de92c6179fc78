import { toCsv } from '#main/formats/table/write-csv';
import { georeference } from '#main/raster/georeference';
import { encodeFeatures, placeFeatures } from '#main/raster/write-features';
import type { Candidate, Verdict } from '#main/shared/detection/detection';
import type { RasterInfo } from '#main/shared/raster';

export const CANDIDATE_FORMATS = ['geojson', 'kml', 'csv'] as const;

interface SearchedScene {
  name: string;
  info: RasterInfo;
  candidates: (Candidate & { verdict?: Verdict; className?: string })[];
}

const COLUMNS =
  'scene rank verdict class score likelihood x y longitude latitude pixels size_m band camera_lon camera_lat position'.split(
    ' ',
  );

export async function encodeCandidates(
  scenes: SearchedScene[],
  format: (typeof CANDIDATE_FORMATS)[number],
): Promise<Uint8Array> {
  const features = scenes.flatMap(({ name, info, candidates }) => {
    const place = georeference(info);
    const own = candidates.map(
      (
        {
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
        },
        at,
      ) => {
        const [longitude, latitude] = place?.toLonLat([x + 0.5, y + 0.5]) ?? [null, null];
        return {
          outline,
          properties: {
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
          },
        };
      },
    );
    return placeFeatures(own, info);
  });
  if (format !== 'csv') return encodeFeatures(features, format);
  return Buffer.from(
    toCsv(
      COLUMNS,
      features.map(({ properties }) => COLUMNS.map((column) => properties[column])),
    ),
  );
}
