import { type FindOptions, findScenes } from '#main/formats/captures/find-scenes';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';

export default defineTask(
  'scenes/find',
  ({ imagery, ...options }: FindOptions & { imagery: string }) => findScenes(imagery, options),
  { lane: 'quick', memory: { working: 40 * MB } },
);
