import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import type { Work } from '#main/runtime/work';
import align from '#main/scenes/tasks/align';
import type { SceneAlignment } from '#main/shared/imagery/alignment';
import type { Alignment } from '#main/shared/preparation';
import type { SourceDescription } from '#main/shared/raster';

/** How far a scene's stored bands are out of register, and the correction for that. */
export async function measureAlignment(
  stored: SourceDescription,
  options: AlignOptions,
  work: Work,
): Promise<{ measured: SceneAlignment; alignment: Alignment }> {
  const { motion, reference, bands, warps, referenceAt } = await work.run(align, {
    source: stored,
    ...options,
  });
  return { measured: { reference, motion, bands }, alignment: { motion, reference: referenceAt, warps } };
}
