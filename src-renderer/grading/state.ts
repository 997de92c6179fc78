import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { TargetGrade } from '#main/shared/grading/grade';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const gradesApi = engine.grades;
export const comparisonApi = engine.comparison;

export type GradesView = 'Map' | 'Table' | 'Compare';

export const useGradesScreen: Store<{ view: GradesView; placement: boolean }> = createProjectStore({
  view: 'Map' as GradesView,
  placement: false,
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
