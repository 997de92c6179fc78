import { fitGround } from '#main/analysis/detection/fit-ground';
import type { Work } from '#main/runtime/work';
import { aboutScene } from '#main/scenes/about-scene';
import type { DetectorSettings } from '#main/shared/detection/detection';
import type { GroundModel } from '#main/shared/detection/ground-model';
import type { SourceDescription } from '#main/shared/raster';
import type { DetectOptions, SceneSearch } from './detect-scene';
import { detectScene } from './detect-scene';

/** What to search in one scene, and what becomes of its candidates. */
export interface ScenePlan<Kept> {
  source: SourceDescription;
  settings: DetectorSettings;
  options: DetectOptions;
  /** Called as the scene finishes, since a whole card's outlines can fill the memory. The scores are final. */
  keep(found: SceneSearch, work: Work): Promise<Kept>;
}

export interface FlightSearch<Kept> {
  /** In the order given, without the scenes that could not be searched. */
  scenes: Kept[];
  ground: GroundModel;
}

/** Searches the scenes of one flight. Their scores compare with each other, and `ground` says what a score is worth. */
export async function searchScenes<Scene extends { name: string }, Kept>(
  scenes: Scene[],
  planFor: (scene: Scene, work: Work) => Promise<ScenePlan<Kept>>,
  work: Work,
): Promise<FlightSearch<Kept>> {
  const searched = await work.mapSound(scenes, async (scene, subwork) => {
    const { name } = scene;
    const { source, settings, options, keep } = await aboutScene(name, planFor(scene, subwork.stage(0, 0)));
    const found = await aboutScene(name, detectScene(source, settings, options, subwork));
    subwork.warn(found.warnings.map((warning) => `${name}: ${warning}`));
    return { sample: found.ground, kept: await keep(found, subwork.stage(1, 1)) };
  });
  return {
    scenes: searched.map(({ kept }) => kept),
    ground: fitGround(searched.map(({ sample }) => sample)),
  };
}
