import { georeference } from '#main/raster/georeference';
import type { FoundView } from '#main/shared/detection/objects';
import { holds } from '#main/shared/window';
import { locate } from '../join-views';
import { frameOf, type Spot, slackBetween } from './ground-views';
import { type CoveringScene, coverOf } from './scene-cover';

export interface SceneViews<View> extends CoveringScene {
  /** ISO 8601, on the camera's clock. */
  capturedAt: string | null;
  views: View[];
}

/** A view on the Earth, with the position of its scene among those given. */
export type Sighted<View> = Spot & { scene: number; view: View };

/** What scores mean on a flight's ground. */
export interface ScoreLevels {
  /** What an ordinary peak of plain ground scores. */
  plain: number;
  /** Above this, a view stands out. */
  strong: number;
}

/** What one scene says of a place: the score of its view there, or else the most that it can have scored. */
export interface Evidence {
  scene: number;
  score: number;
  /** Whether it has a view of its own there, lies within a neighbour's, or shows nothing. */
  shows: 'itself' | 'neighbour' | 'nothing';
}

/** Gives what each scene that shows a place says of it, given the views that were merged there. */
export function evidenceIn<View extends FoundView>(
  scenes: SceneViews<View>[],
  { plain }: ScoreLevels,
): (place: Sighted<View>[]) => Evidence[] {
  const cover = coverOf(scenes);
  const witnesses = scenes.map(({ info, views }) => ({
    frame: frameOf(info),
    errorM: georeference(info)?.errorM ?? Infinity,
    bands: info.bands.map(({ name }) => name).join(),
    // A short list of candidates may have had no room for it.
    floor: views.length ? Math.max(plain, Math.min(...views.map(({ score }) => score))) : plain,
  }));
  return (place) => {
    const evidence = place.map(
      ({ scene, view }): Evidence => ({ scene, score: view.score, shows: 'itself' }),
    );
    const weakest = Math.min(...evidence.map(({ score }) => score));
    const [{ scene: own, view }] = place;
    const margin = Math.max(view.bounds.width, view.bounds.height) / 2;
    // A colour camera says nothing against what a thermal one shows.
    const mayLook = (scene: number): boolean =>
      witnesses[scene].bands === witnesses[own].bands &&
      slackBetween(witnesses[scene], witnesses[own]) !== null &&
      !place.some((seen) => seen.scene === scene);
    for (const { scene, pixel } of cover(locate(place).position, mayLook)) {
      const { info, views } = scenes[scene];
      const [x, y] = pixel;
      if (Math.min(x, y, info.width - x, info.height - y) < margin) continue;
      // Neighbours, such as cars in a row, may have run into one outline there.
      const shared = views.find(({ bounds }) => holds(bounds, pixel));
      const score = Math.min(weakest, shared ? shared.score : witnesses[scene].floor);
      evidence.push({ scene, score, shows: shared ? 'neighbour' : 'nothing' });
    }
    return evidence;
  };
}

/**
 * The mean of what the looks at a place scored. The best counts for little more than the second, so that no single
 * view, however strong, carries a place that the others find empty.
 */
export function weigh(looks: Pick<Evidence, 'score'>[], { plain, strong }: ScoreLevels): number {
  const [best, ...others] = looks.map(({ score }) => score).sort((a, b) => b - a);
  if (others.length === 0) return best;
  const spread = Math.max(strong - plain, Number.EPSILON);
  const tempered = others[0] + spread * Math.log1p((best - others[0]) / spread);
  return others.reduce((sum, score) => sum + score, tempered) / looks.length;
}
