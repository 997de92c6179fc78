import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { PerBand, SceneVisibility, TargetVisibility, TviKind } from '#main/shared/visibility/visibility';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const visibilityApi = engine.visibility;

export type ReviewLayout = 'single' | 'panes' | 'swipe' | 'flicker';
export type Overlay = 'off' | 'tvi' | 'best';

interface ReviewState {
  layout: ReviewLayout;
  /** The picture to swipe or flicker against; at null, one is chosen. */
  otherKey: string | null;
  overlay: Overlay;
  opacity: number;
  /** The size sought by the TVI map, px. */
  side: number;
  tviKind: TviKind;
  outlines: boolean;
  tab: string;
  /** The flicker stands still, as it must while the map's picture is taken. */
  isHeld: boolean;
}

export const useReview: Store<ReviewState> = createProjectStore<ReviewState>({
  layout: 'single',
  otherKey: null,
  overlay: 'off',
  opacity: 0.85,
  side: 21,
  tviKind: 'tvi',
  outlines: true,
  tab: 'Bands',
  isHeld: false,
});

export const TVI_NAMES: Record<TviKind, string> = { tvi: 'TVI', localTvi: 'Local TVI' };

export type MeasuredTarget = TargetVisibility & { id: number };
export type Visibility = Omit<SceneVisibility, 'targets'> & { targets: MeasuredTarget[] };

export function visibilityQuery(sceneId: number): { queryKey: unknown[]; queryFn(): Promise<Visibility> } {
  return {
    queryKey: ['visibility', sceneId],
    queryFn: () => json(visibilityApi.scenes[':id'].$get({ param: { id: String(sceneId) } })),
  };
}

export function useVisibility(sceneId: number): UseQueryResult<Visibility> {
  return useQuery(visibilityQuery(sceneId));
}

/** What plain ground scores in the shape of one target, or of all. Undefined while it is measured. */
export function usePlainTvi(
  sceneId: number,
  targetId: number | undefined,
): Record<TviKind, PerBand> | undefined {
  const { data } = useQuery({
    queryKey: ['plain TVI', sceneId, targetId],
    queryFn: () =>
      json(
        visibilityApi.scenes[':id'].plain.$get({
          param: { id: `${sceneId}` },
          query: { target: targetId?.toString() },
        }),
      ),
  });
  return data;
}
