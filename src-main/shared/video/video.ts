import type { Size, Window } from '../window';
import type { MethodSettings } from './subtractors';

/** A video file or a folder of frames, as any worker reopens it. */
export interface Clip {
  path: string;
  /** Changes when the file does, so that kept results are not reused. */
  stamp: string;
}

export interface GreyFrame extends Size {
  levels: Uint8Array;
}

export interface VideoFrame extends GreyFrame {
  /** From the start of the clip; null in a folder of frames, which has no clock. */
  seconds: number | null;
}

/** An object in one frame. `x` and `y` are its centre, where the first pixel's centre is (0, 0). */
export interface Sighting extends Size {
  x: number;
  y: number;
  /** How far it stands out from its surroundings, in their own spread. */
  score: number;
}

export interface Detection extends Sighting {
  frame: number;
  track: number;
}

export interface TrackSummary {
  track: number;
  first: number;
  last: number;
}

/** A method's time in use, from `frame` until the next stage. */
export interface MethodStage {
  frame: number;
  /** The estimated standard deviation of the noise, in grey levels. */
  noise: number;
  settings: MethodSettings;
}

export interface ClipDetections extends Size {
  frames: number;
  seconds: (number | null)[];
  stages: MethodStage[];
  tracks: TrackSummary[];
  /** In order of frame. */
  detections: Detection[];
  warnings: string[];
}

/** Where the user says that an object is. */
export interface TruthBox extends Window {
  frame: number;
}

export interface ObjectScore {
  boxes: number;
  found: number;
  falseAlarms: number;
  falseAlarmsPerFrame: number;
  f1: number;
}

export function describeObjectScore({ found, boxes, falseAlarmsPerFrame }: ObjectScore): string {
  const share = ((100 * found) / boxes).toFixed(1);
  return `Found ${found} of ${boxes} boxes (${share} %), with ${falseAlarmsPerFrame.toFixed(3)} false alarms per frame.`;
}
