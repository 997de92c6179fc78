import type * as z from 'zod';
import { withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { markedScene } from '#main/features/targets/in-project/marked-scene';
import type { Work } from '#main/runtime/work';
import { DEFAULT_SEED } from '#main/shared/random';
import type { Project } from '#main/store/project';
import { storedSetting } from '#main/store/settings';
import type { DetectorVariant } from '../evaluate-detectors';
import { evaluateDetectors } from '../evaluate-detectors';
import type { evaluatedVariants } from '../settings';
import { detectorComparison } from '../settings';
import { settingsInScene } from './search';

export const latestComparison = storedSetting('detectorEvaluation', detectorComparison.nullable(), null);

/** Judges detectors on the project's targets, and keeps the figures. Returns how many could be run. */
export async function compareDetectors(
  project: Project,
  sceneIds: number[],
  variants: z.output<typeof evaluatedVariants>,
  work: Work,
): Promise<number> {
  const scenes = sceneIds.map((id) => {
    const { source, site, targets } = markedScene(project, id);
    return { id, site, targets, source: withProjectFormulas(project, source) };
  });
  const compared = variants.map(
    ({ label, settings }): DetectorVariant<(typeof scenes)[number]> => ({
      label,
      settingsFor: ({ id }, subwork) => settingsInScene(project, id, settings, subwork),
    }),
  );
  const evaluations = await evaluateDetectors(scenes, compared, DEFAULT_SEED, work);
  latestComparison.save(project, { sceneCount: scenes.length, at: new Date().toISOString(), evaluations });
  return evaluations.length;
}
