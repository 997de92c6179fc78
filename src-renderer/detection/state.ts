import { useQuery } from '@tanstack/react-query';
import {
  DEFAULT_DETECTOR,
  MATCH_METHODS,
  type SearchSettings,
  type StoredCandidate,
} from '#main/shared/detection/detection';
import { engine, json } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const detectionApi = engine.detection;

interface DetectState {
  view: 'Search' | 'Compare';
  settings: SearchSettings;
  /** What `settings.sought` came from. */
  soughtName: string | null;
  showScores: boolean;
  candidateId: number | null;
  /** The class that the next confirmed candidate gets. */
  className: string;
}

export const useDetect: Store<DetectState> = createProjectStore<DetectState>({
  view: 'Search',
  settings: DEFAULT_DETECTOR,
  soughtName: null,
  showScores: true,
  candidateId: null,
  className: 'target',
});

export function changeDetector(changes: Partial<SearchSettings>): void {
  useDetect.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function isComplete({ method, sought }: SearchSettings): boolean {
  return sought !== null || !MATCH_METHODS.includes(method);
}

/** Strongest first. */
export function useCandidates(sceneId: number): StoredCandidate[] {
  const { data = [] } = useQuery({
    queryKey: ['candidates', sceneId],
    queryFn: () => json(detectionApi.scenes[':id'].candidates.$get({ param: { id: `${sceneId}` } })),
  });
  return data;
}

/** The chosen candidate, or else the strongest that awaits a verdict. */
export function useCurrentCandidate(candidates: StoredCandidate[]): StoredCandidate | undefined {
  const candidateId = useDetect((state) => state.candidateId);
  return (
    candidates.find(({ id }) => id === candidateId) ??
    candidates.find(({ verdict }) => verdict === 'open') ??
    candidates.at(0)
  );
}

export const VERDICTS: Record<StoredCandidate['verdict'], { label: string; colour: string }> = {
  open: { label: 'To review', colour: '#56b4e9' },
  confirmed: { label: 'Confirmed', colour: '#009e73' },
  rejected: { label: 'Rejected', colour: '#999999' },
};
