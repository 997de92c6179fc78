import type { FeatureCollection, Geometry } from 'geojson';
import { toCsv } from '#main/formats/table/write-csv';
import type { OutlineFeature } from '#main/formats/vector/shapefile-writer';
import { placeFeatures, toGeoJson } from '#main/raster/write-features';
import { labelAmong } from '#main/shared/band-names';
import type { RasterInfo } from '#main/shared/raster';
import type { SceneOrigin } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import {
  meanPerBand,
  type PerBand,
  rankBands,
  type SceneVisibility,
  type TviKind,
} from '#main/shared/visibility/visibility';

interface Measured {
  scene: Partial<SceneOrigin> & { name: string; info?: RasterInfo };
  visibility: SceneVisibility;
}

export interface ClassSummary {
  className: string;
  targetCount: number;
  tvi: PerBand;
  localTvi: PerBand;
}

function bandsOf(scenes: Measured[]): string[] {
  return [...new Set(scenes.flatMap(({ visibility }) => Object.keys(visibility.tvi)))];
}

/** The mean TVI of each class in each band, and each band's label by its name. */
export function summariseByClass(scenes: Measured[]): {
  labels: [string, string][];
  classes: ClassSummary[];
} {
  const bands = bandsOf(scenes);
  const targets = scenes.flatMap(({ visibility }) => visibility.targets);
  const classes = [...new Set(targets.map((target) => target.className))].sort().map((className) => {
    const members = targets.filter((target) => target.className === className);
    return {
      className,
      targetCount: members.length,
      tvi: meanPerBand(
        members.map((target) => target.tvi),
        bands,
      ),
      localTvi: meanPerBand(
        members.map((target) => target.localTvi),
        bands,
      ),
    };
  });
  const known = scenes.flatMap(({ scene }) => scene.info?.bands ?? []);
  return { labels: bands.map((band) => [band, labelAmong(known, band)]), classes };
}

/** A row for each target and band, which are ranked by `kind`. */
export function visibilityCsv(scenes: Measured[], kind: TviKind = 'tvi'): string {
  const fields =
    'scene flight season area target class pixels band rank tvi local_tvi range_low range_high'.split(' ');
  const rows = scenes.flatMap(({ scene, visibility }) =>
    visibility.targets.flatMap(({ className, pixels, tvi, localTvi }, target) =>
      rankBands({ tvi, localTvi }[kind]).map((band, rank) => [
        ...[scene.name, scene.flight, scene.season, scene.area, target + 1, className, pixels, band],
        ...[
          { tvi, localTvi }[kind][band] === null ? null : rank + 1,
          tvi[band],
          localTvi[band],
          ...(visibility.ranges[band] ?? [null, null]),
        ],
      ]),
    ),
  );
  return toCsv(fields, rows);
}

type MeasuredTargets = Measured & { targets: (TargetShape & { note?: string })[] };

/** A feature for each target: in WGS 84, or in pixels where its scene has no place. */
export function visibilityFeatures(scenes: MeasuredTargets[], kind: TviKind = 'tvi'): OutlineFeature[] {
  const bestOf = (values: PerBand): string | null =>
    rankBands(values).find((band) => values[band] !== null) ?? null;
  const prefixed = (prefix: string, values: PerBand): PerBand =>
    Object.fromEntries(Object.entries(values).map(([band, value]) => [`${prefix}_${band}`, value]));
  return scenes.flatMap(({ scene, targets, visibility }) => {
    const features = visibility.targets.map(({ className, pixels, tvi, localTvi }, index) => ({
      outline: targets[index].outline,
      properties: {
        scene: scene.name,
        class: className,
        note: targets[index].note ?? '',
        pixels,
        best_band: bestOf({ tvi, localTvi }[kind]),
        ...prefixed('tvi', tvi),
        ...prefixed('local_tvi', localTvi),
      },
    }));
    return placeFeatures(features, scene.info);
  });
}

export function visibilityGeoJson(
  scenes: MeasuredTargets[],
  kind?: TviKind,
): FeatureCollection<Geometry | null> {
  return toGeoJson(visibilityFeatures(scenes, kind));
}
