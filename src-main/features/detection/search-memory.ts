import { MOST_FEATURES } from '#main/analysis/detection/reduction';
import type { Memory } from '#main/runtime/task';
import { reading, storedBands } from '#main/scenes/source-needs';
import { MB } from '#main/shared/bytes';
import type { SourceDescription } from '#main/shared/raster';

/** A block with its margin is about 5 MB a plane. The default detector needs twelve, and five for each feature. */
const WORKING = { shared: 60 * MB, perFeature: 25 * MB };

/** The memory of a search that holds `heldBytes` of rows beside its block. */
export async function searchMemory(source: SourceDescription, heldBytes: number = 0): Promise<Memory> {
  const features = Math.min(MOST_FEATURES, await storedBands(source));
  return reading(source, WORKING.shared + features * WORKING.perFeature + heldBytes);
}
