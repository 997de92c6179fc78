import type { Work } from '#main/runtime/work';
import type { Placement, Unplaced } from '#main/shared/flights/placement';
import type { FoundScene } from '#main/shared/scene';
import { type PlaceOptions, placeCaptures } from './place-captures';

/** `placement` is null for a scene that its own file places, or that no camera has tagged. */
export type Placed<Scene> = Scene & { placement: Placement | Unplaced | null };

/**
 * The scenes, with the raw captures among them placed: the `info` of a placed one's `source` has its `gsd`, and
 * `georeference` works on it. Their pixels stay as they are, and scenes that are placed already do too. What cannot be placed is named in a warning.
 */
export async function placeScenes<Scene extends FoundScene>(
  scenes: Scene[],
  work: Work,
  options: PlaceOptions = {},
): Promise<Placed<Scene>[]> {
  if (scenes.every((scene) => 'placement' in scene)) return scenes as Placed<Scene>[];
  const placements = await placeCaptures(scenes, options, work);
  return scenes.map((scene) => {
    const placement = placements.get(scene) ?? null;
    if (!placement?.by) return { ...scene, placement };
    return { ...scene, placement, source: { kind: 'placed', settings: { source: scene.source, placement } } };
  });
}
