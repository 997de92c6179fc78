import { useQuery } from '@tanstack/react-query';
import type { ReviewProgress } from '#main/shared/detection/objects';
import type { Flight } from '#main/shared/flights/flight';
import { counted } from '#main/shared/wording';

import { useScenes } from '../imagery/scenes';
import { engine, json } from '../shell/api';
import { showScreen } from '../shell/screens';
import { selectScene } from '../shell/session';
import { chooseFlight } from './state';

/** What a flight needs next, on the way from its card to its report. */
export interface NextStep {
  kind: 'date' | 'search' | 'review' | 'report';
  label: string;
  take(): unknown;
}

export function useReviewProgress(): Record<number, ReviewProgress | undefined> | undefined {
  return useQuery({ queryKey: ['progress'], queryFn: () => json(engine.detection.progress.$get()) }).data;
}

/** Gives each flight's next step; undefined while that is not known yet. */
export function useNextSteps(): (flight: Flight) => NextStep | undefined {
  const { data: all } = useScenes();
  const progress = useReviewProgress();
  return ({ id, possibleDates }) => {
    const scenes = all?.filter(({ flightId }) => flightId === id) ?? [];
    const first = scenes.find(({ isPanel }) => !isPanel);
    if (!progress || !first) return undefined;
    function detect(): void {
      selectScene(first?.id ?? 0);
      showScreen('detection');
    }
    async function search(): Promise<void> {
      detect();
      (await import('../detection/detector-form')).searchAsUsual(scenes.map((scene) => scene.id));
    }
    const left = progress[id]?.left;
    if (possibleDates.length) return { kind: 'date', label: 'Choose its date', take: () => chooseFlight(id) };
    if (left === undefined) return { kind: 'search', label: 'Find targets', take: search };
    if (left > 0) return { kind: 'review', label: `Review ${counted(left, 'object')}`, take: detect };
    return { kind: 'report', label: 'Report the findings', take: detect };
  };
}
