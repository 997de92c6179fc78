import { notifications } from '@mantine/notifications';
import type { StoredCandidate, Verdict } from '#main/shared/detection/detection';
import { json, queryClient } from '../shell/api';
import { edit, followEdits } from '../shell/undo';
import { detectionApi, useDetect } from './state';

followEdits('detection', (candidateId) => useDetect.setState({ candidateId }));

/** Saves a verdict. The screen shows it at once, so that keys can be pressed faster than the engine answers. */
export function giveVerdict({ id, sceneId }: StoredCandidate, verdict: Verdict, className: string): void {
  queryClient.setQueryData<StoredCandidate[]>(['candidates', sceneId], (list) =>
    list?.map((other) => (other.id === id ? { ...other, verdict } : other)),
  );
  void edit(async () => {
    const { isTaken } = await json(
      detectionApi.candidates[':id'].$put({ param: { id: `${id}` }, json: { verdict, className } }),
    );
    if (!isTaken)
      notifications.show({
        color: 'yellow',
        message: 'That target was drawn or imported, so it stays. Delete it on the Mark tab of Review.',
      });
  });
}
