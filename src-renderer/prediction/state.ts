import { useQuery } from '@tanstack/react-query';
import {
  ANY_GROUP,
  INDEX_NAMES,
  type ModelSummary,
  type OptimisedIndex,
} from '#main/shared/prediction/prediction';
import { DEFAULT_TRAINING, type TrainingForm } from '#main/shared/prediction/training-settings';
import { useFlights } from '../flights/state';
import { useScenes } from '../imagery/scenes';
import { engine, json } from '../shell/api';
import { createResultForm, type ResultForm } from '../shell/result-form';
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

const USUAL: TrainingForm = { ...DEFAULT_TRAINING, flightIds: [] };
const useDraft = createResultForm<TrainingForm>();

/** The settings of the model that is shown, until the user changes one. */
export function useTrainingForm(): ResultForm<TrainingForm> {
  return useDraft('project', useModels().model?.asked, USUAL);
}

/** The flights that the form has chosen, less any that have gone since. None stands for all. */
export function useTrainingFlights(): number[] {
  const flights = useFlights();
  return useTrainingForm().settings.flightIds.filter((id) => flights?.some((flight) => flight.id === id));
}

/** The labelled scenes of those flights. */
export function useTrainingScenes(): number[] {
  const { data: scenes = [] } = useScenes();
  const chosen = useTrainingFlights();
  return scenes
    .filter(
      ({ targetCount, flightId }) => targetCount > 0 && (chosen.length === 0 || chosen.includes(flightId)),
    )
    .map(({ id }) => id);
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
