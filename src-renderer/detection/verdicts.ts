import type { StoredCandidate, Verdict } from '#main/shared/detection/detection';
import { queryClient } from '../shell/api';
import { edit, followEdits } from '../shell/undo';
import { detectionApi, useDetect } from './state';

followEdits('detection', (candidateId) => useDetect.setState({ candidateId }));

/** Saves a verdict. The screen shows it at once, so that keys can be pressed faster than the engine answers. */
export function giveVerdict({ id, sceneId }: StoredCandidate, verdict: Verdict, className: string): void {
  queryClient.setQueryData<StoredCandidate[]>(['candidates', sceneId], (list) =>
    list?.map((other) => (other.id === id ? { ...other, verdict } : other)),
  );
  void edit(() =>
    detectionApi.candidates[':id'].$put({ param: { id: `${id}` }, json: { verdict, className } }),
  );
}
