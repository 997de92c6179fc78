import { isOnShortList } from '#main/shared/detection/objects';
import { VERDICT_WORDS } from '#main/shared/findings/findings';
import { engine, json } from '../shell/api';
import type { Findable, FindableKind } from '../shell/palette';
import { showScreen } from '../shell/screens';
import { selectScene } from '../shell/session';

async function objectsOf(flight: { id: number; name: string }): Promise<Findable[]> {
  const { objects } = await json(
    engine.detection.flights[':id'].objects.$get({ param: { id: `${flight.id}` } }),
  );
  return objects
    .filter((object) => object.verdict === 'confirmed' || isOnShortList(object))
    .map(({ number, className, verdict, mgrs, note, views: [view] }) => ({
      label: `Object ${number}${verdict === 'confirmed' ? `, ${className}` : ''}`,
      description: [flight.name, VERDICT_WORDS[verdict], mgrs, note].filter(Boolean).join(' · '),
      async show() {
        const [{ useDetect }, { chooseView }] = await Promise.all([
          import('./state'),
          import('./review/use-review'),
        ]);
        useDetect.setState({ view: 'Search' });
        selectScene(view.sceneId);
        chooseView(view.id);
        showScreen('detection');
      },
    }));
}

const objects: FindableKind = {
  group: 'Objects',
  list: async () => (await Promise.all((await json(engine.flights.$get())).map(objectsOf))).flat(),
};

export default objects;
