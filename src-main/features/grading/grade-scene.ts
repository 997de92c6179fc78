import { batchesOf, neighboursOf } from '#main/analysis/grading/batches';
import type { Work } from '#main/runtime/work';
import type { GradeSettings, TargetGrade } from '#main/shared/grading/grade';
import { boundsOf } from '#main/shared/outline';
import type { SourceDescription } from '#main/shared/raster';
import type { TargetShape } from '#main/shared/target';
import type { Size } from '#main/shared/window';
import grade from './tasks/grade';

/** A few seconds' work. */
const MOST_IN_BATCH = 200;

export interface SceneGrading {
  settings: GradeSettings;
  /** The positions of the targets to grade; all, without it. */
  only?: number[];
  /** Is given each batch's grades as they come, by their targets' positions. */
  onBatch?(grades: Map<number, TargetGrade>): void;
}

/** Grades a scene's targets on every thread. The grades are in the order of `only`. */
export async function gradeScene(
  { source, info }: { source: SourceDescription; info: Size },
  targets: TargetShape[],
  { settings, only = [...targets.keys()], onBatch }: SceneGrading,
  work: Work,
): Promise<TargetGrade[]> {
  const bounds = targets.map(({ outline }) => boundsOf(outline));
  const neighbours = neighboursOf(bounds);
  const graded = new Map<number, TargetGrade>();
  await work.map(batchesOf(info, bounds, only, MOST_IN_BATCH), async (batch, subwork) => {
    const sent = [...new Set(batch.flatMap((at) => neighbours[at]))];
    const grades = await subwork.run(grade, {
      source,
      targets: sent.map((at) => targets[at]),
      only: batch.map((at) => sent.indexOf(at)),
      settings,
    });
    for (const [index, at] of batch.entries()) graded.set(at, grades[index]);
    onBatch?.(new Map(batch.map((at, index) => [at, grades[index]])));
  });
  return only.map((at) => graded.get(at) as TargetGrade);
}
