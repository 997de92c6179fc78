import type { Point } from '../target';
import type { Lens } from './lens';

/** What a capture's tags say of where its camera was, how it was turned, and its lens. */
export interface PoseTags {
  /** Null without a fix. */
  fix: Fix | null;
  /** Above the ground or the place of take-off, m. */
  heightM: number | null;
  /** Degrees. */
  yaw: number | null;
  /** A gimbal's angles are the camera's own; an aircraft's hold only as far as the camera is mounted true. */
  tilt: { of: 'gimbal' | 'aircraft'; pitch: number; roll: number } | null;
  lens: Lens;
  /** Whether the lens was calibrated by its maker, is known by its focal length alone, or not at all. */
  lensSource: 'calibration' | 'focal length' | 'guess';
}

export interface Fix {
  lonLat: Point;
  /** Above the sea, m. */
  altitude: number | null;
  /** Standard deviations along one level axis and in height, m. */
  sigmaM: number;
  sigmaUpM: number;
}
