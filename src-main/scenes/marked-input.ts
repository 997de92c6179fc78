import type { Labels } from '#main/raster/label-mask';
import { readLabels } from '#main/raster/read-labels';
import type { RasterSource, SourceDescription } from '#main/shared/raster';
import type { FoundScene } from '#main/shared/scene';
import type { TargetShape } from '#main/shared/target';
import { openSource } from './open-source';

/** A scene and its targets, as a task takes them: from the project, or from label files for a command. */
export type MarkedInput = { source: SourceDescription; targets: TargetShape[] } | FoundScene;

export async function openMarked(input: MarkedInput): Promise<Labels & { source: RasterSource }> {
  const source = await openSource(input.source);
  if ('targets' in input) return { source, targets: input.targets, colours: {}, warnings: [] };
  return { source, ...(await readLabels(input, source.info)) };
}

export const NO_TARGETS = 'No targets are marked. Name a label file with --targets.';
