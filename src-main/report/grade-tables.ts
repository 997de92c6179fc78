import { toCsv } from '#main/formats/table/write-csv';
import type { Asset } from '#main/shared/grading/asset';
import { GRADES } from '#main/shared/grading/grade';

/** A row for each target. */
export function gradesCsv(assets: Asset[]): string {
  const fields =
    'asset scene flight date target class pixels grade word score score_low score_high partial eye near_infrared thermal band indicator weights note';
  const rows = assets.flatMap(({ name, views }) =>
    views.map(({ sceneName, flight, capturedAt, number, graded }) => {
      const known = [name, sceneName, flight, capturedAt, number, graded.className, graded.pixels];
      if (graded.grade === null)
        return [...known, null, 'Not graded', ...Array(10).fill(null), graded.reason];
      const { grade, score, interval, partial, observers, giveaway, weights, finding } = graded;
      const seen = [observers.eye, observers.nearInfrared, observers.thermal].map(
        (view) => view?.grade ?? 'not assessed',
      );
      return [
        ...known,
        grade,
        GRADES[grade].word,
        score,
        ...interval,
        partial,
        ...seen,
        giveaway?.band,
        giveaway?.indicator,
        weights,
        finding,
      ];
    }),
  );
  return toCsv(fields.split(' '), rows);
}
