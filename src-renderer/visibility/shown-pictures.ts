import type { Band } from '#main/shared/band';
import { type PerBand, rankBands } from '#main/shared/visibility/visibility';
import type { OpenScene } from '../imagery/scenes';
import { bandKey, type ShownPicture, usePictures } from '../map/display';
import { useSelection } from '../shell/session';
import { type MeasuredTarget, useReview, useVisibility } from './state';

export interface RankedBands {
  /** The selected target, if it has been measured. */
  target: MeasuredTarget | undefined;
  /** That target's TVI, or else the mean over the scene's targets. */
  values: PerBand;
  /** Band names, best first. */
  order: string[];
}

export function useRanking(scene: OpenScene): RankedBands {
  const { data } = useVisibility(scene.id);
  const tviKind = useReview((state) => state.tviKind);
  const targetId = useSelection((selection) => selection.targetId);
  const target = data?.targets.find(({ id }) => id === targetId);
  const values = (target ?? data)?.[tviKind] ?? {};
  return { target, values, order: rankBands(values) };
}

/** The band of a one-band picture. */
export function bandOf({ layer }: OpenScene, picture: ShownPicture): Band | undefined {
  return picture.bands.length === 1 ? layer.bands[picture.bands[0]] : undefined;
}

/** The chosen picture, the one to compare it with, and the ranked bands' pictures, best first. */
export function useShownPictures(scene: OpenScene): {
  pictures: ShownPicture[];
  picture: ShownPicture;
  other: ShownPicture;
  ranked: ShownPicture[];
} {
  const { pictures, picture } = usePictures(scene.layer);
  const otherKey = useReview((state) => state.otherKey);
  const byKey = new Map(pictures.map((candidate) => [candidate.key, candidate]));
  const ranked = useRanking(scene).order.flatMap((name) => byKey.get(bandKey(name)) ?? []);
  const suggested = [picture === pictures[0] ? ranked[0] : pictures[0], ...pictures].find(
    (candidate) => candidate && candidate !== picture,
  );
  return { pictures, picture, other: byKey.get(otherKey ?? '') ?? suggested ?? picture, ranked };
}
