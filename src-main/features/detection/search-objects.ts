import type { LearnedDetector } from '#main/analysis/detection/learned-detector';
import type { ScoreLevels } from '#main/analysis/detection/weigh-places';
import type { Work } from '#main/runtime/work';
import type { Candidate } from '#main/shared/detection/detection';
import { falseAlarmsPerHectare } from '#main/shared/detection/ground-model';
import type { FoundObject, GroundSearched } from '#main/shared/detection/objects';
import { boundsOf } from '#main/shared/outline';
import type { RasterInfo } from '#main/shared/raster';
import type { SceneOrigin } from '#main/shared/scene';
import type { OutlineSpool } from './outline-spool';
import { type ScenePlan, searchScenes } from './search-scenes';
import merge, { type SearchedView } from './tasks/merge';
import rank from './tasks/rank';

export interface ObjectSearch<Scene> {
  /** In the order given, without those that could not be searched. A view's `scene` is its place here. */
  scenes: { scene: Scene; info: RasterInfo; views: SearchedView[] }[];
  /** Strongest first, so the short list leads. */
  objects: FoundObject<SearchedView>[];
  ground: GroundSearched;
}

/** The learned detector's score is the share of its trees that vote for a target. */
const VOTES: ScoreLevels = { plain: 0, strong: 0.5 };

export function measuresOf({
  scene: _,
  outlineAt,
  bounds,
  ...measures
}: SearchedView): Omit<Candidate, 'outline'> {
  return measures;
}

export function candidateOf(view: SearchedView, spool: OutlineSpool): Candidate {
  return { ...measuresOf(view), outline: spool.read(view.outlineAt) };
}

/** Searches some scenes, and merges the views of each flight into objects. Outlines are kept only with a spool. */
export async function searchForObjects<
  Scene extends { name: string } & Pick<SceneOrigin, 'flight' | 'capturedAt'>,
>(
  scenes: Scene[],
  planFor: (scene: Scene, work: Work) => Promise<Omit<ScenePlan<never>, 'keep'>>,
  { spool, learned }: { spool?: OutlineSpool; learned?: LearnedDetector },
  work: Work,
): Promise<ObjectSearch<Scene>> {
  const { scenes: kept, ground: model } = await searchScenes(
    scenes,
    async (scene, subwork) => ({
      ...(await planFor(scene, subwork)),
      async keep({ info, candidates, blanks }, part) {
        const ranked = learned ? await part.run(rank, { detector: learned, candidates }) : candidates;
        const views = ranked.map(({ outline, ...measures }) => ({
          ...measures,
          bounds: boundsOf(outline),
          outlineAt: spool?.add(outline) ?? -1,
        }));
        return { scene, info, views, blanks };
      },
    }),
    work.stage(0, 0.97),
  );
  const searched = kept.map((one, scene) => ({
    ...one,
    views: one.views.map((view) => ({ ...view, scene })),
  }));
  const levels = learned ? VOTES : { plain: model.from, strong: model.plainLevel };
  const { objects, ground } = await work.stage(0.97, 1).run(merge, {
    scenes: searched.map(({ scene: { flight, capturedAt }, ...found }) => ({ ...found, flight, capturedAt })),
    levels,
    axis: learned ? 'linear' : model.axis,
  });
  return {
    scenes: searched,
    objects: objects.map((object) => ({
      ...object,
      falseAlarmsPerHectare: learned ? null : falseAlarmsPerHectare(model, object.score),
      isShortListed: object.score > levels.strong,
    })),
    ground,
  };
}
