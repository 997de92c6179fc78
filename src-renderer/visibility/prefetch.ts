import { useEffect } from 'react';
import { TILE_SIDE } from '#main/shared/raster';
import { levelToFit } from '#main/shared/window';
import { sceneQuery, useShownScenes } from '../imagery/scenes';
import { picturesOf, useDisplay } from '../map/display';
import { fetchTile, histogramsQuery } from '../map/layer-data';
import { queryClient } from '../shell/api';
import { visibilityQuery } from './state';

/** The current scene's own requests go first. */
const DELAY_MS = 150;

async function prefetch(sceneId: number): Promise<void> {
  const { layer } = await queryClient.fetchQuery(sceneQuery(sceneId));
  if (levelToFit(layer, TILE_SIDE) > 0) return;
  const { pictureKey, custom } = useDisplay.getState();
  const pictures = picturesOf(layer.bands, custom);
  const { bands } = pictures.find(({ key }) => key === pictureKey) ?? pictures[0];
  await Promise.all([
    queryClient.prefetchQuery(visibilityQuery(sceneId)),
    queryClient.prefetchQuery(histogramsQuery(layer, bands)),
    fetchTile(layer, bands, 0, 0, 0),
  ]);
}

/** Gets the next capture ready while the analyst looks at this one. */
export function useNextScenePrefetch(sceneId: number): void {
  const shown = useShownScenes();
  const nextId = shown[shown.findIndex(({ id }) => id === sceneId) + 1]?.id;
  useEffect(() => {
    if (nextId === undefined) return;
    // A fault is reported if the scene is opened.
    const timer = setTimeout(() => prefetch(nextId).catch(() => {}), DELAY_MS);
    return () => clearTimeout(timer);
  }, [nextId]);
}
