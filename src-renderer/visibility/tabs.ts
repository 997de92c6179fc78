import type { Layer, PickingInfo } from '@deck.gl/core';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import type { Point } from '#main/shared/target';
import type { OpenScene } from '../imagery/scenes';
import type { MapLabel } from '../map/map-view';
import { createProjectStore, type Store } from '../shell/session';

/** A tab of the Review screen's panel: the default export of `src-renderer/<feature>/review-tab.ts`. */
export interface ReviewTab {
  label: string;
  order: number;
  Panel: ComponentType<{ scene: OpenScene }>;
}

export const REVIEW_TABS: ReviewTab[] = Object.values(
  import.meta.glob<ReviewTab>('../*/review-tab.ts', { import: 'default', eager: true }),
).sort((a, b) => a.order - b.order);

/** What the open tab adds to the map. */
export interface MapAddition {
  layers?: Layer[];
  labels?: MapLabel[];
  legend?: ReactNode;
  cursor?: string;
  /** Takes the place of selecting a target. */
  onClick?(point: Point, info: PickingInfo): void;
}

export const useMapAddition: Store<MapAddition> = createProjectStore<MapAddition>({});

/** Adds to the Review map while the calling tab is open. Memoise `addition`. */
export function useAddToMap(addition: MapAddition): void {
  useEffect(() => {
    useMapAddition.setState(addition, true);
    return () => useMapAddition.setState({}, true);
  }, [addition]);
}
