import { DEFAULT_DETECTOR, MATCH_METHODS, type SearchSettings } from '#main/shared/detection/detection';
import type { LastSearch } from '#main/shared/detection/objects';
import { act, engine } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';
import { followEdits } from '../shell/undo';
import { chooseView, useReviewState } from './review/use-review';

export const detectionApi = engine.detection;

interface DetectState {
  view: 'Search' | 'Evaluate';
  settings: SearchSettings;
  /** What `settings.sought` came from. */
  soughtName: string | null;
  /** Null shows them until the flight has been searched. */
  showScores: boolean | null;
  map: 'Flight' | 'Scene';
}

export const useDetect: Store<DetectState> = createProjectStore<DetectState>({
  view: 'Search',
  settings: DEFAULT_DETECTOR,
  soughtName: null,
  showScores: null,
  map: 'Flight',
});

export function changeDetector(changes: Partial<SearchSettings>): void {
  useDetect.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function showSettingsOf({ settings, soughtName }: Pick<LastSearch, 'settings' | 'soughtName'>): void {
  useDetect.setState({ settings, soughtName });
}

export function isComplete({ method, sought }: SearchSettings): boolean {
  return sought !== null || !MATCH_METHODS.includes(method);
}

/** The settings without those that their detector does not read, so that a slip in one of these cannot stop it. */
export function inUse(settings: SearchSettings): SearchSettings {
  const { method, windows, sought } = settings;
  return {
    ...settings,
    windows: method === 'local-rx' ? windows : DEFAULT_DETECTOR.windows,
    sought: MATCH_METHODS.includes(method) ? sought : null,
  };
}

/** Starts a search with the settings that the form shows. */
export function searchScenes(sceneIds: number[]): void {
  const { settings: shown, soughtName } = useDetect.getState();
  const settings = inUse(shown);
  useReviewState.setState({ part: 'Short list', viewId: null, passed: [] });
  void act(() =>
    detectionApi.run.$post({ json: { sceneIds, settings, soughtName: settings.sought && soughtName } }),
  );
}

/** Starts a flight's first search, which owes nothing to the settings that another flight was left with. */
export function searchAsUsual(sceneIds: number[]): void {
  useDetect.setState({ view: 'Search', settings: DEFAULT_DETECTOR, soughtName: null });
  searchScenes(sceneIds);
}

followEdits('detection', chooseView);
