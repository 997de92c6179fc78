import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import {
  type ClassifySettings,
  DEFAULT_RECIPE,
  needsTraining,
  type Recipe,
} from '#main/shared/classification/classification';
import { isEqual } from '#main/shared/merge';
import type { OpenScene } from '../imagery/scenes';
import { engine, json, PIXELS, queryClient } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';
import { edit } from '../shell/undo';
import { useRegions } from './regions';

export const sceneApi = engine.classification.scenes[':id'];

export type Preview = InferResponseType<typeof sceneApi.preview.$post>;
export type ClassMap = NonNullable<InferResponseType<typeof sceneApi.map.$get>['map']>;

export const OVERLAYS = ['Classes', 'Confidence', 'Errors', 'None'] as const;

interface ClassifyState {
  view: 'Map' | 'Evaluate';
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

/** A scene's recipe, with the ways to change it. */
export interface RecipeForm {
  recipe: Recipe;
  isLoaded: boolean;
  /** With a change that is too new to be on screen, as that of a field which a click has just left. */
  current(): Recipe;
  change(changes: Partial<Recipe>): Promise<unknown>;
  changeSettings(changes: Partial<ClassifySettings>): Promise<unknown>;
}

export function useRecipe(sceneId: number): RecipeForm {
  const queryKey = ['recipe', sceneId];
  const param = { id: `${sceneId}` };
  const { data } = useQuery({ queryKey, queryFn: () => json(sceneApi.recipe.$get({ param })) });
  const current = (): Recipe => queryClient.getQueryData<Recipe>(queryKey) ?? DEFAULT_RECIPE;
  function change(changes: Partial<Recipe>): Promise<unknown> {
    const from = current();
    const to = { ...from, ...changes };
    void queryClient.cancelQueries({ queryKey });
    queryClient.setQueryData(queryKey, to);
    useClassify.setState({ cell: null });
    return edit(() => sceneApi.recipe.$put({ param, json: { from, to } }));
  }
  return {
    recipe: data ?? DEFAULT_RECIPE,
    isLoaded: data !== undefined,
    current,
    change,
    changeSettings: (changes) => change({ settings: { ...current().settings, ...changes } }),
  };
}

/** Whether a scene has what its recipe needs: two classes of regions, a rule or a saved model. */
export function useIsReady(sceneId: number): boolean {
  const { recipe, isLoaded } = useRecipe(sceneId);
  const { classes } = useRegions(sceneId);
  const { method, rules } = recipe.settings;
  const hasInputs = needsTraining(method) ? classes.length > 1 : method !== 'rules' || rules.length > 0;
  return isLoaded && (hasInputs || recipe.savedModel !== null);
}

/** Forgets what was chosen within one scene. */
export function leaveScene(): void {
  useClassify.setState(({ overlay }) => ({
    cell: null,
    regionId: null,
    overlay: overlay === 'Errors' ? 'Classes' : overlay,
  }));
}

/** The model for the recipe and the regions as they are now. It is trained again whenever either changes. */
export function usePreview(scene: OpenScene): UseQueryResult<Preview> {
  const { recipe } = useRecipe(scene.id);
  const { regions } = useRegions(scene.id);
  const isReady = useIsReady(scene.id);
  // A saved classifier's file may be replaced under the same name.
  const { data: saved } = useQuery({
    queryKey: ['saved model', scene.id],
    queryFn: () => json(sceneApi['saved-model'].$get({ param: { id: `${scene.id}` } })),
    staleTime: 0,
  });
  const { colours, ...learned } = recipe;
  const queryKey = [PIXELS, 'classes', scene.layer.id, colours, learned, regions, recipe.savedModel && saved];
  return useQuery({
    queryKey,
    queryFn: ({ signal }) =>
      json(sceneApi.preview.$post({ param: { id: `${scene.id}` }, json: recipe }, { init: { signal } })),
    enabled: isReady,
    gcTime: 60_000,
    // A new colour changes no class, so the preview stays until it has that colour.
    placeholderData: (last, query) =>
      isEqual(query?.queryKey.toSpliced(3, 1), queryKey.toSpliced(3, 1)) ? last : undefined,
  });
}

export function useClassMap(sceneId: number): ClassMap | undefined {
  const { data } = useQuery({
    queryKey: ['class map', sceneId],
    queryFn: () => json(sceneApi.map.$get({ param: { id: `${sceneId}` } })),
  });
  return data?.map ?? undefined;
}
