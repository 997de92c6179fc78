import type { Work } from '#main/runtime/work';
import type { Placed } from '#main/scenes/placement/place-scenes';
import find from '#main/scenes/tasks/find';
import { metresFrom } from '#main/shared/georeference';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import type { FoundScene } from '#main/shared/scene';
import type { ImageryOptions } from './options';

/** A capture that is chosen from a card is matched with this many of its nearest. */
const NEIGHBOURS = 24;

async function neighboursOf(
  { path, flight, clues: { position } }: FoundScene,
  imagery: string,
  work: Work,
): Promise<FoundScene[]> {
  if (!position) return [];
  const { scenes } = await work.run(find, { imagery });
  return scenes
    .flatMap((scene) =>
      scene.path !== path && scene.flight === flight && scene.clues.position
        ? { scene, distance: Math.hypot(...metresFrom(position, scene.clues.position)) }
        : [],
    )
    .sort((a, b) => a.distance - b.distance)
    .slice(0, NEIGHBOURS)
    .map(({ scene }) => scene);
}

/**
 * The scenes that a command found in `imagery`, placed, if they are not yet. One that `--scene` chose has the help of
 * its neighbours.
 */
export async function placeImagery<Scene extends FoundScene>(
  scenes: Scene[],
  imagery: string,
  options: ImageryOptions,
  work: Work,
): Promise<Placed<Scene>[]> {
  if (scenes.every((scene) => 'placement' in scene)) return scenes as Placed<Scene>[];
  if (!scenes.some(({ clues }) => clues.position || clues.timeSource === 'camera'))
    return scenes.map((scene) => ({ ...scene, placement: null }));
  const { placeScenes } = await import('#main/scenes/placement/place-scenes');
  if (!options.scene) return placeScenes(scenes, work);
  const [chosen] = scenes;
  const aboutChosen = work.observedBy({ warn: (text) => text.includes(chosen.name) && work.warn([text]) });
  const [{ source, placement }] = await placeScenes(
    [chosen, ...(await neighboursOf(chosen, imagery, work))],
    aboutChosen,
  );
  return [{ ...chosen, source, placement }];
}

/** A warning that names a card's flights, where it holds more than one. `then` says what is done about it. */
export function severalFlights(scenes: FoundScene[], imagery: string, then: string): string[] {
  const flights = new Set(scenes.flatMap(({ flight, clues }) => (clues.position ? flight : [])));
  return flights.size > 1
    ? [`${imagery}: holds ${flights.size} flights (${[...flights].join('; ')}). ${then}`]
    : [];
}

/** The flight that was asked for, or else the one with the most GPS positions. Light and ground change between flights. */
export function oneFlight<Scene extends FoundScene>(
  scenes: Scene[],
  imagery: string,
  { wanted, option }: { wanted: string | undefined; option: string },
  work: Work,
): Scene[] {
  const flights = groupBy(scenes, ({ flight }) => flight);
  if (wanted !== undefined) {
    const chosen = flights.get(wanted);
    if (chosen) return chosen;
    throw new InputError(
      `${imagery}: holds no flight named ${wanted}. Its flights are ${[...flights.keys()].join('; ')}.`,
    );
  }
  const fixesIn = (flight: FoundScene[]): number => flight.filter(({ clues }) => clues.position).length;
  const [longest] = [...flights.values()].sort((a, b) => fixesIn(b) - fixesIn(a));
  work.warn(
    severalFlights(scenes, imagery, `The mosaic is of ${longest[0].flight}. Choose another with ${option}.`),
  );
  return fixesIn(longest) ? longest : scenes;
}
