import { placementGrid } from '#main/analysis/grading/placement';
import { markedScene, shapesOf } from '#main/features/targets/in-project/marked-scene';
import { ResultKind } from '#main/project/results';
import type { Work } from '#main/runtime/work';
import type { PlacementMap } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { Project } from '#main/store/project';
import place from '../tasks/placement';
import { gradeSettings } from './scene-grades';

const BLOCKS_PER_TASK = 16;

const placementMap = new ResultKind<PlacementMap>('placement', 1);

/** A target's placement map: the stored one if it is current, and a way to compute it. */
export async function placementMapOf(
  project: Project,
  sceneId: number,
  targetId: number,
  asking: Work,
): Promise<{ stored?: PlacementMap; compute(work: Work): Promise<PlacementMap> }> {
  const { source, info, revision, targets } = await markedScene(project, sceneId, asking);
  const index = targets.findIndex(({ id }) => id === targetId);
  if (index < 0) throw new InputError('That target is no longer in the scene.');
  const request = { scene: { source, targets }, index, settings: gradeSettings(project) };
  const inputs = [revision, shapesOf(targets), index, request.settings];

  async function compute(work: Work): Promise<PlacementMap> {
    const { step, blocks } = placementGrid(info);
    const columns = Math.ceil(info.width / step);
    const rows = Math.ceil(info.height / step);
    const scores: PlacementMap['scores'] = Array(columns * rows).fill(null);
    const firsts = [...blocks.keys()].filter((block) => block % BLOCKS_PER_TASK === 0);
    await work.map(firsts, async (first, subwork) => {
      const placed = await subwork.run(place, {
        ...request,
        blocks: blocks.slice(first, first + BLOCKS_PER_TASK),
      });
      for (const { column, row, score } of placed)
        scores[row * columns + column] = Math.round(100 * score) / 100;
    });
    return { step, columns, rows, scores };
  }
  return {
    stored: placementMap.recall(project, targetId, inputs),
    compute: (work) => placementMap.remember(project, targetId, inputs, () => compute(work)),
  };
}
