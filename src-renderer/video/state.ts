import type { MethodSettings } from '#main/shared/video/subtractors';
import type { ClipDetections } from '#main/shared/video/video';
import { type Aircraft, PAPER_TRIAL, type Study, type Tuning } from '#main/shared/video/video-study';
import { engine } from '../shell/api';
import { createProjectStore, type Store } from '../shell/session';

export const api = engine.video;

export interface OpenClip {
  param: { id: string };
  name: string;
  stamp: string;
  detections: ClipDetections;
  tuning: Tuning | null;
  study: Study | null;
}

interface VideoState {
  /** The newest clip, where null. */
  clipId: number | null;
  frame: number;
  tab: string;
  showMask: boolean;
  /** Chosen by the noise, where null. */
  settings: MethodSettings | null;
  faint: boolean;
  aircraft: Aircraft;
}

export const useVideo: Store<VideoState> = createProjectStore<VideoState>({
  clipId: null,
  frame: 0,
  tab: 'Detect',
  showMask: true,
  settings: null,
  faint: false,
  aircraft: PAPER_TRIAL.aircraft,
});

/** The settings that were used on a frame. */
export function settingsAt({ stages }: ClipDetections, frame: number): MethodSettings {
  return (stages.findLast((stage) => stage.frame <= frame) ?? stages[0]).settings;
}
