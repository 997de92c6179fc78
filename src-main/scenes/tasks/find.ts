import { type FindOptions, findScenes } from '#main/formats/captures/find-scenes';
import { defineTask } from '#main/runtime/task';

export default defineTask('scenes/find', ({ imagery, ...options }: FindOptions & { imagery: string }) =>
  findScenes(imagery, options),
);
