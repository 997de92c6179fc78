import type { StoredCandidate, Verdict } from '#main/shared/detection/detection';
import type { OpenScene } from '../imagery/scenes';
import { queryClient } from '../shell/api';
import { edit } from '../shell/undo';
import { detectionApi, useDetect } from './state';

/** Saves a verdict. The screen shows it at once, so that keys can be pressed faster than the engine answers. */
export function giveVerdict(
  scene: OpenScene,
  candidate: StoredCandidate,
  verdict: Verdict,
  className: string,
): void {
  const { id } = candidate;
  const classBefore =
    scene.targets.find((target) => target.id === candidate.targetId)?.className ?? className;
  const put = (json: { verdict: Verdict; className: string }): Promise<unknown> =>
    detectionApi.candidates[':id'].$put({ param: { id: `${id}` }, json });
  queryClient.setQueryData<StoredCandidate[]>(['candidates', scene.id], (list) =>
    list?.map((other) => (other.id === id ? { ...other, verdict } : other)),
  );
  void edit({
    label: 'verdict',
    apply: () => put({ verdict, className }),
    revert: () =>
      put({ verdict: candidate.verdict, className: classBefore }).then(() =>
        useDetect.setState({ candidateId: id }),
      ),
  });
}
