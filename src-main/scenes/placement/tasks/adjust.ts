import { placeShots, type Survey } from '#main/analysis/placement/place-shots';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

/** Its tracks and its rows of the normal equations, with the garbage that V8 lets lie among them. */
const BYTES_PER_SHOT = 0.28 * MB;

export default defineTask(
  'placement/adjust',
  async (survey: Survey, progress) => placeShots(survey, progress),
  {
    lane: ({ links }) => (links.length ? 'long' : 'quick'),
    memory: ({ shots, links }) => ({ working: 24 * MB + (links.length ? BYTES_PER_SHOT * shots.length : 0) }),
  },
);
