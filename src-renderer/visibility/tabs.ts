import type { Layer } from '@deck.gl/core';
import { type ComponentType, type ReactNode, useEffect } from 'react';
import type { OpenScene } from '../imagery/scenes';
import type { MapLabel, MapViewProps } from '../map/map-view';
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

/** What the open tab adds to the map. Its `onClick` takes the place of selecting a target. */
export interface MapAddition extends Pick<MapViewProps, 'cursor' | 'onClick' | 'onDrag' | 'hasTool'> {
  layers?: Layer[];
  labels?: MapLabel[];
  legend?: ReactNode;
}

export const useMapAddition: Store<MapAddition> = createProjectStore<MapAddition>({});

/** Adds to the Review map while the calling tab is open. Memoise `addition`. */
export function useAddToMap(addition: MapAddition): void {
  useEffect(() => {
    useMapAddition.setState(addition, true);
    return () => useMapAddition.setState({}, true);
  }, [addition]);
}
