import { isSameFlight } from '#main/formats/captures/form-flights';
import type { FoundScene } from '#main/shared/scene';
import { addFlight, cluesByFlight, hasFlight } from '#main/store/flights';
import type { Project } from '#main/store/project';

/**
 * Gives the flight for each new scene of one import, within the edit that adds it: that of the scenes which were found
 * with it and are known already, else one that it was flown in, else a new one. `known` is by the found flight's name.
 */
export function flightFinder(
  project: Project,
  scenes: FoundScene[],
  known: Map<string, number>,
): (scene: FoundScene) => number {
  const ids = new Map(known);
  return ({ flight }) => {
    const id = ids.get(flight);
    if (id !== undefined && hasFlight(project, id)) return id;
    const members = scenes.filter((scene) => scene.flight === flight);
    const flownIn = [...cluesByFlight(project)].find(([, others]) =>
      others.some((other) => members.some(({ clues }) => isSameFlight(clues, other))),
    );
    const joined = flownIn?.[0] ?? addFlight(project, flight);
    ids.set(flight, joined);
    return joined;
  };
}
