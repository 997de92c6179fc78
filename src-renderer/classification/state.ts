import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import {
  type ClassifySettings,
  DEFAULT_RECIPE,
  needsTraining,
  type Recipe,
} from '#main/shared/classification/classification';
import type { OpenScene } from '../imagery/scenes';
import { engine, json, PIXELS, queryClient } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';
import { edit } from '../shell/undo';
import { useRegions } from './regions';

const classifyApi = engine.classification;
export const sceneApi = classifyApi.scenes[':id'];

export type Preview = InferResponseType<typeof sceneApi.preview.$post>;
export type ClassMap = NonNullable<InferResponseType<typeof sceneApi.map.$get>['map']>;

export const OVERLAYS = ['Classes', 'Confidence', 'Errors', 'None'] as const;

interface ClassifyState {
  view: 'Map' | 'Compare';
  tab: 'Regions' | 'Method' | 'Accuracy';
  overlay: (typeof OVERLAYS)[number];
  /** The confusion cell whose pixels are shown, counted along the rows. */
  cell: number | null;
  /** The class that the next region gets. */
  className: string;
  tool: 'polygon' | 'rectangle' | null;
  regionId: number | null;
}

export const useClassify: Store<ClassifyState> = createProjectStore<ClassifyState>({
  view: 'Map',
  tab: 'Regions',
  overlay: 'Classes',
  cell: null,
  className: '',
  tool: null,
  regionId: null,
});

/** The project's recipe, which every scene shares. */
export function useRecipe(): Recipe {
  return (
    useQuery({ queryKey: ['recipe'], queryFn: () => json(classifyApi.recipe.$get()) }).data ?? DEFAULT_RECIPE
  );
}

function currentRecipe(): Recipe {
  return queryClient.getQueryData<Recipe>(['recipe']) ?? DEFAULT_RECIPE;
}

export function changeRecipe(changes: Partial<Recipe>): Promise<unknown> {
  const from = currentRecipe();
  const recipe = { ...from, ...changes };
  void queryClient.cancelQueries({ queryKey: ['recipe'] });
  queryClient.setQueryData(['recipe'], recipe);
  useClassify.setState({ cell: null });
  return edit(() => classifyApi.recipe.$put({ json: { from, to: recipe } }));
}

export function changeSettings({ settings }: Recipe, changes: Partial<ClassifySettings>): Promise<unknown> {
  return changeRecipe({ settings: { ...settings, ...changes } });
}

/** The model for the recipe and the regions as they are now. It is trained again whenever either changes. */
export function usePreview(scene: OpenScene): UseQueryResult<Preview> {
  const recipe = useRecipe();
  const { regions, classes } = useRegions(scene.id);
  const { method, rules } = recipe.settings;
  const isReady = needsTraining(method) ? classes.length > 1 : method !== 'rules' || rules.length > 0;
  // A saved classifier's file may be replaced under the same name.
  const { data: saved } = useQuery({
    queryKey: ['saved model'],
    queryFn: () => json(classifyApi['saved-model'].$get()),
    staleTime: 0,
  });
  return useQuery({
    queryKey: [PIXELS, 'classes', scene.layer.id, recipe, regions, recipe.savedModel && saved],
    queryFn: () => json(sceneApi.preview.$post({ param: { id: `${scene.id}` }, json: recipe })),
    enabled: isReady || recipe.savedModel !== null,
    gcTime: 60_000,
  });
}

export function useClassMap(sceneId: number): ClassMap | undefined {
  const { data } = useQuery({
    queryKey: ['class map', sceneId],
    queryFn: () => json(sceneApi.map.$get({ param: { id: `${sceneId}` } })),
  });
  return data?.map ?? undefined;
}
