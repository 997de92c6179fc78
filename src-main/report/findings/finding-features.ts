import { toCsv } from '#main/formats/table/write-csv';
import type { OutlineFeature } from '#main/formats/vector/shapefile-writer';
import { placeFeatures } from '#main/raster/write-features';
import { lonLatAt } from '#main/shared/georeference';
import { mgrsOf } from '#main/shared/mgrs';
import { circleOutline, mapOutline } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { ListedFinding } from './contents';

const rounded = (value: number | null | undefined, decimals: number): number | null =>
  value === null || value === undefined ? null : Number(value.toFixed(decimals));

/** A finding's attributes, which are the same in every format. */
function attributesOf(finding: ListedFinding, rank: number): OutlineFeature['properties'] {
  const { position, pixel } = finding;
  return {
    number: finding.number,
    verdict: finding.verdict,
    class: finding.className ?? 'candidate',
    mgrs: position && mgrsOf([position.longitude, position.latitude]),
    error_m: rounded(position?.errorM, 2),
    longitude: rounded(position?.longitude, 8),
    latitude: rounded(position?.latitude, 8),
    time: finding.seenAt,
    note: finding.note,
    author: finding.author,
    via: finding.via ?? null,
    flight: finding.flight,
    band: finding.band,
    size_m: rounded(finding.sizeM, 2),
    change: finding.change,
    moved: Number(finding.hasMoved),
    views: finding.change ? null : finding.viewCount,
    rank,
    score: finding.score,
    likelihood: finding.likelihood,
    false_alarms_per_hectare: finding.falseAlarmsPerHectare,
    scene: pixel?.scene ?? null,
    x: pixel?.x ?? null,
    y: pixel?.y ?? null,
    pixels: finding.pixels,
    remarks: finding.remarks.join(' '),
  };
}

/** Each finding as the outline of its best view, or where we have none as the circle of its error. */
export function findingFeatures(findings: ListedFinding[], infos: RasterInfo[]): OutlineFeature[] {
  return findings.flatMap((finding, at) => {
    const properties = attributesOf(finding, at + 1);
    const { position, views } = finding;
    if (finding.viewCount > 0 && !finding.isPlacedElsewhere)
      return placeFeatures([{ outline: views[0].outline, properties }], infos[views[0].scene]);
    if (!position) return placeFeatures([{ outline: [], properties }], undefined);
    const circle = circleOutline([0, 0], Math.max(1, position.errorM));
    const outline = mapOutline(circle, (metres) => lonLatAt([position.longitude, position.latitude], metres));
    return [{ outline, properties }];
  });
}

const COLUMNS =
  `number verdict class mgrs error_m longitude latitude time note author via flight band size_m change moved
  views rank score likelihood false_alarms_per_hectare scene x y pixels remarks camera_lon camera_lat position`.split(
    /\s+/,
  );

export function findingsCsv(features: OutlineFeature[]): string {
  return toCsv(
    COLUMNS,
    features.map(({ properties }) => COLUMNS.map((column) => properties[column])),
  );
}
