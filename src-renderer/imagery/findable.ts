import { reviewScene } from '../flights/state';
import { json } from '../shell/api';
import type { FindableKind } from '../shell/palette';
import { scenesApi, shortName } from './scenes';

const scenes: FindableKind = {
  group: 'Scenes',
  list: async () =>
    (await json(scenesApi.$get())).map(({ id, name, flight, classNames }) => ({
      label: shortName(name),
      description: [flight, ...classNames].join(' · '),
      show: () => reviewScene(id),
    })),
};

export default scenes;
