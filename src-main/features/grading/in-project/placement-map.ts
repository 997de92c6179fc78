import { placementGrid } from '#main/analysis/grading/placement';
import { recall, remember } from '#main/project/remember';
import type { Work } from '#main/runtime/work';
import type { PlacementMap } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import place from '../tasks/placement';
import { gradeSettings } from './scene-grades';

const BLOCKS_PER_TASK = 16;

/** A target's placement map: the stored one if it is current, and a way to compute it. */
export function placementMapOf(
  project: Project,
  sceneId: number,
  targetId: number,
): { stored?: PlacementMap; compute(work: Work): Promise<PlacementMap> } {
  const { source, info } = readScene(project, sceneId);
  const targets = listTargets(project, sceneId);
  const index = targets.findIndex(({ id }) => id === targetId);
  if (index < 0) throw new InputError('That target is no longer in the scene.');
  const inputs = { scene: { source, targets }, index, settings: gradeSettings(project) };
  const request = { sceneId, kind: `placement ${targetId}`, inputs };

  async function compute(work: Work): Promise<PlacementMap> {
    const { step, blocks } = placementGrid(info);
    const columns = Math.ceil(info.width / step);
    const rows = Math.ceil(info.height / step);
    const scores: PlacementMap['scores'] = Array(columns * rows).fill(null);
    const firsts = [...blocks.keys()].filter((block) => block % BLOCKS_PER_TASK === 0);
    await work.map(firsts, async (first, subwork) => {
      const placed = await subwork.run(place, {
        ...inputs,
        blocks: blocks.slice(first, first + BLOCKS_PER_TASK),
      });
      for (const { column, row, score } of placed)
        scores[row * columns + column] = Math.round(100 * score) / 100;
    });
    return { step, columns, rows, scores };
  }
  return {
    stored: recall(project, request),
    compute: (work) => remember(project, request, () => compute(work)),
  };
}
