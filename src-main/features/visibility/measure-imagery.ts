import type { Work } from '#main/runtime/work';
import { NO_TARGETS } from '#main/scenes/marked-input';
import type { FoundScene } from '#main/shared/scene';
import type { SceneVisibility, VisibilitySettings } from '#main/shared/visibility/visibility';
import measure from './tasks/measure';

/** The TVI of each scene's labelled targets. A bad scene among good ones becomes a warning. */
export async function measureImagery(
  scenes: FoundScene[],
  settings: VisibilitySettings,
  work: Work,
): Promise<{ scene: FoundScene; visibility: SceneVisibility }[]> {
  const measured = await work.mapSound(scenes, async (scene, subwork) => ({
    scene,
    visibility: await subwork.run(measure, { scene, settings }),
  }));
  for (const { scene, visibility } of measured) {
    const unused = Object.keys(settings.ranges).filter((band) => !(band in visibility.ranges));
    const notes = [
      ...visibility.warnings,
      ...unused.map((band) => `--range names ${band}, which is not a ranked band.`),
    ];
    if (visibility.targets.length === 0) notes.push(NO_TARGETS);
    work.warn(notes.map((note) => `${scene.name}: ${note}`));
  }
  return measured;
}
