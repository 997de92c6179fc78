import { useQuery } from '@tanstack/react-query';
import {
  ANY_GROUP,
  INDEX_NAMES,
  type ModelSummary,
  type OptimisedIndex,
} from '#main/shared/prediction/prediction';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';
import { useClasses } from '../targets/classes';

export const predictionApi = engine.prediction;

interface Choice {
  /** At null, the newest. */
  modelId: number | null;
  group: string;
}

export const useChoice: Store<Choice> = createProjectStore<Choice>({ modelId: null, group: ANY_GROUP });

/** The project's models, with the model and target group that the dashboard and the Review screen share. */
export function useModels(): { models: ModelSummary[]; model: ModelSummary | undefined; group: string } {
  const { data: models = [] } = useQuery({
    queryKey: ['models'],
    queryFn: () => json(predictionApi.models.$get()),
  });
  const { modelId, group } = useChoice();
  const model = models.find(({ id }) => id === modelId) ?? models[0];
  return {
    models,
    model,
    group: model?.groups.some((trained) => trained.group === group) ? group : ANY_GROUP,
  };
}

/** The target groups that have targets to learn from. */
export function useMarkedGroups(): string[] {
  const { classes, groups } = useClasses();
  return groups.filter((name) => classes.some(({ group, targetCount }) => group === name && targetCount > 0));
}

export const indexApi = engine.indices;
export const INDEX_KINDS = Object.keys(INDEX_NAMES) as (keyof typeof INDEX_NAMES)[];

export function useIndices(): OptimisedIndex[] {
  return useQuery({ queryKey: ['optimised-indices'], queryFn: () => json(indexApi.$get()) }).data ?? [];
}
