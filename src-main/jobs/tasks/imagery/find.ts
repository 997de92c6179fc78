import { type FindOptions, findScenes } from '#main/formats/captures/find-scenes';
import { defineTask } from '../../task';

export default defineTask('imagery/find', ({ imagery, ...options }: FindOptions & { imagery: string }) =>
  findScenes(imagery, options),
);
