import { drawAircraft, noiseMaker, placeOnPath } from '#main/analysis/video/augment';
import { driftingClouds } from '#main/analysis/video/clouds';
import type { Aircraft } from '#main/shared/video/video-study';
import type { Size } from '#main/shared/window';

export const SKY_SIZE: Size = { width: 400, height: 260 };
const FRAMES = 180;
const SEED = 9;
const FLIGHTS: { aircraft: Aircraft; from: number; to: number }[] = [
  { aircraft: { shape: 'wing', size: 12, contrast: -140, path: 'weave' }, from: 30, to: 180 },
  { aircraft: { shape: 'plus', size: 5, contrast: -140, path: 'line' }, from: 75, to: 170 },
];

/** Two synthetic aircraft that cross drifting cloud. */
export function* skyFrames(): Generator<Uint8Array> {
  const skyAt = driftingClouds(SKY_SIZE, FRAMES, SEED);
  const addNoise = noiseMaker(1.5, SEED);
  for (let time = 0; time < FRAMES; time++) {
    const levels = skyAt(time);
    for (const { aircraft, from, to } of FLIGHTS.filter(
      (flight) => time >= flight.from && time < flight.to,
    )) {
      drawAircraft(
        { ...SKY_SIZE, levels },
        aircraft,
        placeOnPath(aircraft, SKY_SIZE, (time - from) / (to - from), 0),
      );
    }
    addNoise(levels, time);
    yield levels;
  }
}
