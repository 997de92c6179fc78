import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { RasterLayer } from '#main/shared/raster';
import type { Scene, SceneSummary } from '#main/shared/scene';
import type { Target } from '#main/shared/target';
import { engine, json, queryClient } from '../shell/api';
import { createProjectStore, type Store, useSelection } from '../shell/session';
import { useClasses } from '../targets/classes';

export const scenesApi = engine.scenes;

/** A scene as the screens work on it. Its layer holds its bands, then its indices. */
export interface OpenScene extends Omit<Scene, 'source' | 'info'> {
  targets: Target[];
  layer: RasterLayer;
}

export interface SceneFilter {
  text: string;
  flight: string | null;
  season: string | null;
  area: string | null;
  className: string | null;
  group: string | null;
}

export const NO_FILTER: SceneFilter = {
  text: '',
  flight: null,
  season: null,
  area: null,
  className: null,
  group: null,
};
export const useSceneFilter: Store<SceneFilter> = createProjectStore(NO_FILTER);

export function useScenes(): UseQueryResult<SceneSummary[]> {
  return useQuery({ queryKey: ['scenes'], queryFn: () => json(scenesApi.$get()) });
}

/** The scenes that the gallery shows. Work on "these scenes" means these, on every screen. */
export function useShownScenes(): SceneSummary[] {
  const { data: scenes } = useScenes();
  const filter = useSceneFilter();
  const { classes } = useClasses();
  return useMemo(() => {
    const words = filter.text.toLowerCase().split(/\s+/);
    const inGroup = new Set(classes.filter(({ group }) => group === filter.group).map(({ name }) => name));
    return (scenes ?? []).filter((scene) => {
      const described = `${scene.name} ${scene.flight} ${scene.classNames.join(' ')}`.toLowerCase();
      return (
        words.every((word) => described.includes(word)) &&
        (['flight', 'season', 'area'] as const).every(
          (facet) => filter[facet] === null || filter[facet] === scene[facet],
        ) &&
        (filter.className === null || scene.classNames.includes(filter.className)) &&
        (filter.group === null || scene.classNames.some((name) => inGroup.has(name)))
      );
    });
  }, [scenes, filter, classes]);
}

/** The selected scene, or the first shown where the selected one is not. */
export function useCurrentSceneId(): number | undefined {
  const selected = useSelection((selection) => selection.sceneId);
  const shown = useShownScenes();
  return (shown.find((scene) => scene.id === selected) ?? shown[0])?.id;
}

export function sceneQuery(id: number | undefined): { queryKey: unknown[]; queryFn(): Promise<OpenScene> } {
  return {
    queryKey: ['scene', id],
    async queryFn() {
      const { isPreparing, ...scene } = await json(scenesApi[':id'].$get({ param: { id: String(id) } }));
      if (isPreparing) void queryClient.invalidateQueries({ queryKey: ['jobs'] });
      return scene;
    },
  };
}

export function useCurrentScene(): UseQueryResult<OpenScene> {
  const id = useCurrentSceneId();
  const { data: scenes } = useScenes();
  return useQuery({
    ...sceneQuery(id),
    enabled: id !== undefined,
    // The last scene stays until the next is there, unless it has been removed.
    placeholderData: (last) => (scenes?.some((scene) => scene.id === last?.id) ? last : undefined),
  });
}

/** The last two parts of a nested capture's path tell it from its neighbours. */
export function shortName(name: string): string {
  return name.split('/').slice(-2).join(' ');
}
