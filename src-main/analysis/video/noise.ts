import { type MethodSettings, settingsFor } from '#main/shared/video/subtractors';
import type { GreyFrame } from '#main/shared/video/video';

const PROBES = 20_000;
/** The median of |z| for a standard normal z. */
const MEDIAN_DEVIATION = 0.6745;

/**
 * The standard deviation of a frame's noise, in grey levels. Immerkær's (1996) mask cancels smooth shading and has a
 * gain of 6; its median response passes over edges.
 */
export function estimateNoise({ levels, width, height }: GreyFrame): number {
  const bend = (at: number): number => levels[at - 1] - 2 * levels[at] + levels[at + 1];
  const stride = Math.ceil(Math.sqrt((width * height) / PROBES));
  const responses: number[] = [];
  for (let y = 1; y < height - 1; y += stride) {
    for (let at = y * width + 1; at < (y + 1) * width - 1; at += stride) {
      responses.push(Math.abs(bend(at - width) - 2 * bend(at) + bend(at + width)));
    }
  }
  return (Uint16Array.from(responses).sort()[responses.length >> 1] ?? 0) / 6 / MEDIAN_DEVIATION;
}

/** MOG2 caps its variances, so more noise than this floods its mask. */
const MOG2_UP_TO = 5;
/** With more noise than this, a single frame seldom shows an aircraft. */
const MEDIAN_UP_TO = 15;

/** The method that suits a level of noise. */
export function settingsForNoise(noise: number): MethodSettings {
  if (noise <= MOG2_UP_TO) return settingsFor('MOG2', { varThreshold: 25, detectShadows: 0 });
  if (noise <= MEDIAN_UP_TO) return settingsFor('MEDIAN', { threshold: Math.round(4 * noise) });
  return settingsFor('TBD');
}
