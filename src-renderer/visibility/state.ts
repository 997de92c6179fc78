import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { SceneVisibility, TargetVisibility, TviKind } from '#main/shared/visibility/visibility';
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
