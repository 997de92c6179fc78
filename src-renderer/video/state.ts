import type { MethodSettings } from '#main/shared/video/subtractors';
import type { ClipDetections } from '#main/shared/video/video';
import type { ClipResults, VideoForms } from '#main/shared/video/video-study';
import { act, engine } from '../shell/api';
import { createResultForm, type ResultForm } from '../shell/result-form';
import { createProjectStore, type Store } from '../shell/session';

export const api = engine.video;

export interface OpenClip extends ClipResults {
  param: { id: string };
  name: string;
  stamp: string;
  detections: NonNullable<ClipResults['detections']>;
}

interface VideoState {
  /** The newest clip, where null. */
  clipId: number | null;
  frame: number;
  tab: string;
  showMask: boolean;
}

export const useVideo: Store<VideoState> = createProjectStore<VideoState>({
  clipId: null,
  frame: 0,
  tab: 'Detect',
  showMask: true,
});

const useDetectDraft = createResultForm<VideoForms['detect']>();

export function useDetectForm({ param, detections }: OpenClip): ResultForm<VideoForms['detect']> {
  return useDetectDraft(param.id, detections.asked, { settings: null, faint: false });
}

/** Gives the way to take on a method's settings: it detects with them, and shows the tracks. */
export function useAdoption(clip: OpenClip): (settings: MethodSettings) => Promise<unknown> {
  const form = useDetectForm(clip);
  return (settings) => {
    form.change({ settings });
    useVideo.setState({ tab: 'Detect' });
    return act(() => api[':id'].detect.$post({ param: clip.param, json: { ...form.settings, settings } }));
  };
}

/** The settings that were used on a frame. */
export function settingsAt({ stages }: ClipDetections, frame: number): MethodSettings {
  return (stages.findLast((stage) => stage.frame <= frame) ?? stages[0]).settings;
}
