import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ShownAssets } from '#main/shared/grading/asset';
import type { TargetGrade } from '#main/shared/grading/grade';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const gradesApi = engine.grades;
export const comparisonApi = engine.comparison;

export type GradesView = 'Map' | 'Table' | 'Compare';

export const useGradesScreen: Store<{ view: GradesView; siting: boolean }> = createProjectStore({
  view: 'Map' as GradesView,
  siting: false,
});

interface SceneGrades {
  pending: number;
  targets: { id: number; graded: TargetGrade | null }[];
}

export function useSceneGrades(sceneId: number): UseQueryResult<SceneGrades> {
  return useQuery({
    queryKey: ['grades', sceneId],
    queryFn: () => json(gradesApi.scenes[':id'].$get({ param: { id: `${sceneId}` } })),
  });
}

/** Null or undefined while it is being graded. */
export function useTargetGrade(
  sceneId: number,
  targetId: number | null | undefined,
): TargetGrade | null | undefined {
  return useSceneGrades(sceneId).data?.targets.find(({ id }) => id === targetId)?.graded;
}

/** The objects that some scenes show, each with all its views. */
export function useAssets(sceneIds: number[]): UseQueryResult<ShownAssets> {
  return useQuery({
    queryKey: ['assets', sceneIds],
    queryFn: () => json(gradesApi.assets.$post({ json: { sceneIds } })),
    placeholderData: keepPreviousData,
  });
}
