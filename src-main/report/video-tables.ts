import { toCsv } from '#main/formats/table/write-csv';
import type { ClipDetections } from '#main/shared/video/video';
import { EXTRA_NOISE, type Study } from '#main/shared/video/video-study';

export function detectionsCsv({ detections, seconds }: ClipDetections): string {
  return toCsv(
    ['frame', 'seconds', 'track', 'x', 'y', 'width', 'height', 'score'],
    detections.map(({ frame, track, x, y, width, height, score }) => {
      const time = seconds[frame];
      return [frame, time === null ? null : Number(time.toFixed(6)), track, x, y, width, height, score];
    }),
  );
}

/** MOTChallenge's text format, which counts frames and pixels from 1 and places a box by its top left pixel. */
export function detectionsMot({ detections }: ClipDetections): string {
  const corner = (centre: number, extent: number): string => (centre - (extent - 1) / 2 + 1).toFixed(2);
  return detections
    .map(
      ({ frame, track, x, y, width, height, score }) =>
        `${[frame + 1, track, corner(x, width), corner(y, height), width, height, score, -1, -1, -1]}\n`,
    )
    .join('');
}

export function studyCsv({ cases }: Study): string {
  return toCsv(
    [
      'algorithm',
      'noise',
      'repeat',
      ...EXTRA_NOISE.map((extra) => `fitness_plus_${extra}`),
      'threshold',
      'parameters',
    ],
    cases.map(({ algorithm, noise, repeat, fitness, settings }) => [
      algorithm,
      noise,
      repeat,
      ...fitness,
      settings.threshold,
      Object.entries(settings.parameters)
        .map((pair) => pair.join('='))
        .join(' '),
    ]),
  );
}
