import { type CsvValue, toCsv } from '#main/formats/table/write-csv';
import { type AdviceTable, adviceFor } from '#main/shared/grading/advice';
import type { Asset, AssetView } from '#main/shared/grading/asset';
import { GRADES, type Observer } from '#main/shared/grading/grade';

const FIELDS =
  'asset scene flight date target class pixels grade word score score_low score_high partial eye near_infrared thermal band indicator weights note all_bands decided_by kind ours advice';

function rowOf(asset: Asset, view: AssetView, advice: AdviceTable): Record<string, CsvValue> {
  const { name, kind, isOwn } = asset;
  const { sceneName, flight, capturedAt, number, graded } = view;
  const known = {
    asset: name,
    scene: sceneName,
    flight,
    date: capturedAt,
    target: number,
    class: graded.className,
    pixels: graded.pixels,
    kind,
    ours: isOwn,
  };
  if (graded.grade === null) return { ...known, word: 'Not graded', note: graded.reason };
  const seenBy = (observer: Observer): string => graded.observers[observer]?.grade ?? 'not assessed';
  return {
    ...known,
    ...graded.giveaway,
    grade: graded.grade,
    word: GRADES[graded.grade].word,
    score: graded.score,
    score_low: graded.interval[0],
    score_high: graded.interval[1],
    partial: graded.partial,
    eye: seenBy('eye'),
    near_infrared: seenBy('nearInfrared'),
    thermal: seenBy('thermal'),
    all_bands: seenBy('all'),
    decided_by: graded.decidedBy,
    weights: graded.weights,
    note: graded.finding,
    advice: isOwn ? adviceFor(advice, asset, { ...view, graded }) : null,
  };
}

/** A row for each target, or for each in some scenes. */
export function gradesCsv(assets: Asset[], advice: AdviceTable, sceneIds?: number[]): string {
  const fields = FIELDS.split(' ');
  const rows = assets.flatMap((asset) =>
    asset.views
      .filter(({ sceneId }) => sceneIds?.includes(sceneId) ?? true)
      .map((view) => rowOf(asset, view, advice)),
  );
  return toCsv(
    fields,
    rows.map((row) => fields.map((field) => row[field])),
  );
}
