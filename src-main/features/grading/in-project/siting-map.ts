import { sitingGrid } from '#main/analysis/grading/siting';
import { markedScene, shapesOf } from '#main/features/targets/in-project/marked-scene';
import { ResultKind } from '#main/project/results';
import type { Work } from '#main/runtime/work';
import type { BetterSpot, SitingMap } from '#main/shared/grading/grade';
import { InputError } from '#main/shared/input-error';
import { scaledRevision } from '#main/shared/scene';
import type { Project } from '#main/store/project';
import findSpots from '../tasks/better-spots';
import site from '../tasks/siting';
import { gradeSettings, targetGrade } from './scene-grades';

const BLOCKS_PER_TASK = 16;

const sitingMap = new ResultKind<SitingMap>('siting', 1);
const betterSpot = new ResultKind<BetterSpot | null>('better spot', 2);

export interface Siting {
  /** The stored map, if it is current. */
  stored?: SitingMap;
  computeMap(work: Work): Promise<SitingMap>;
  spot(work: Work): Promise<BetterSpot | null>;
}

/** Where else a target could stand. */
export async function sitingOf(
  project: Project,
  sceneId: number,
  targetId: number,
  asking: Work,
): Promise<Siting> {
  const { source, info, revision, targets } = await markedScene(project, sceneId, asking);
  const index = targets.findIndex(({ id }) => id === targetId);
  if (index < 0) throw new InputError('That target is no longer in the scene.');
  const request = { scene: { source, targets }, index, settings: gradeSettings(project) };
  const inputs = [
    scaledRevision({ revision, info }),
    shapesOf(targets),
    index,
    targetGrade.key(request.settings),
  ];

  async function compute(work: Work): Promise<SitingMap> {
    const { step, blocks } = sitingGrid(info);
    const columns = Math.ceil(info.width / step);
    const rows = Math.ceil(info.height / step);
    const scores: SitingMap['scores'] = Array(columns * rows).fill(null);
    const firsts = [...blocks.keys()].filter((block) => block % BLOCKS_PER_TASK === 0);
    await work.map(firsts, async (first, subwork) => {
      const sited = await subwork.run(site, {
        ...request,
        blocks: blocks.slice(first, first + BLOCKS_PER_TASK),
      });
      for (const { at, score } of sited)
        scores[Math.floor(at[1] / step) * columns + Math.floor(at[0] / step)] = Math.floor(100 * score) / 100;
    });
    return { step, columns, rows, scores };
  }
  return {
    stored: sitingMap.recall(project, targetId, inputs),
    computeMap: (work) => sitingMap.remember(project, targetId, inputs, () => compute(work)),
    // A spot's direction and distance also depend on where the scene lies.
    spot: (work) =>
      betterSpot.remember(
        project,
        targetId,
        [inputs, info],
        async () => (await work.run(findSpots, { ...request, indices: [request.index] }))[0],
      ),
  };
}
