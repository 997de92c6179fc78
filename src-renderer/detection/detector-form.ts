import { useQuery } from '@tanstack/react-query';
import { DEFAULT_DETECTOR, MATCH_METHODS, type SearchSettings } from '#main/shared/detection/detection';
import { isEqual } from '#main/shared/merge';
import { act } from '../shell/api';
import { createResultForm, type ResultForm } from '../shell/result-form';
import { startReview } from './review/use-review';
import { detectionApi, objectsQuery, useDetect } from './state';

export interface DetectorChoice extends SearchSettings {
  /** What `sought` came from. */
  soughtName: string | null;
}
export type DetectorForm = ResultForm<DetectorChoice>;

const USUAL_DETECTOR: DetectorChoice = { ...DEFAULT_DETECTOR, soughtName: null };
const useDraft = createResultForm<DetectorChoice>();

export function isComplete({ method, sought }: SearchSettings): boolean {
  return sought !== null || !MATCH_METHODS.includes(method);
}

/** The settings without those that their detector does not read, so that a slip in one of these cannot stop it. */
export function inUse({ soughtName: _, ...settings }: DetectorChoice): SearchSettings {
  const { method, windows, sought } = settings;
  return {
    ...settings,
    windows: method === 'local-rx' ? windows : DEFAULT_DETECTOR.windows,
    sought: MATCH_METHODS.includes(method) ? sought : null,
  };
}

/** A flight's detector: that of its list, until the user changes it. */
export function useDetectorForm(flightId: number): DetectorForm {
  const { data: search } = useQuery({
    ...objectsQuery(flightId),
    select: (list) => list.search,
    // The review decides when its list is fetched again.
    refetchOnMount: false,
  });
  const made = search ? { ...search.settings, soughtName: search.soughtName } : undefined;
  const form = useDraft(flightId, made, USUAL_DETECTOR);
  return { ...form, isEdited: form.isEdited && !isEqual(inUse(form.settings), search?.settings) };
}

export function searchScenes(sceneIds: number[], choice: DetectorChoice): void {
  const settings = inUse(choice);
  startReview();
  void act(() =>
    detectionApi.run.$post({
      json: { sceneIds, settings, soughtName: settings.sought && choice.soughtName },
    }),
  );
}

/** Starts a flight's first search from another screen. */
export function searchAsUsual(sceneIds: number[]): void {
  useDetect.setState({ view: 'Search' });
  searchScenes(sceneIds, USUAL_DETECTOR);
}
