import type { Work } from '#main/runtime/work';
import { isMeasured } from '#main/shared/band';
import { NOTICEABLE_OFFSET, type SceneAlignment } from '#main/shared/imagery/alignment';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene, Scene } from '#main/shared/scene';
import { filesOf } from './source-files';
import { describeWarped } from './sources/warped';
import align from './tasks/align';

/** A cube is seen through one slit, and its bands need no alignment. */
const MOST_LENSES = 12;

const hasLenses = ({ bands }: RasterInfo): boolean =>
  bands.filter(isMeasured).length > 1 && bands.filter(isMeasured).length <= MOST_LENSES;

export function unalignedWarnings(name: string, { bands }: SceneAlignment): string[] {
  const failed = bands.filter(({ isAligned }) => !isAligned).map((band) => band.name);
  return failed.length
    ? [`${name}: too few shared edges to align ${failed.join(', ')}, which stay as they are.`]
    : [];
}

/** A raw capture with its bands in register; any other scene as it is. Labels fit the pixels as stored, so they keep it so. */
export async function registered(
  { name, source, labelsPath }: FoundScene,
  info: RasterInfo,
  work: Work,
): Promise<SourceDescription> {
  const isRaw =
    info.camera !== undefined &&
    info.transform === null &&
    labelsPath === null &&
    filesOf(source)[0].settings.files.length > 1;
  if (!isRaw || !hasLenses(info)) return source;
  const alignment = await work.run(align, { source });
  work.warn(unalignedWarnings(name, alignment));
  return describeWarped({ source, warps: alignment.warps });
}

/** Says so if a scene that was left as it is has bands out of register, since their fringes look like anomalies. */
export async function noteMisregistration({ name, source, info }: Scene, work: Work): Promise<void> {
  if (source.kind === 'warped' || !hasLenses(info)) return;
  const { bands } = await work.run(align, { source, motion: 'translation' });
  const out = bands.filter(
    ({ offset, correlation, correlationBefore }) =>
      Math.hypot(...offset) > NOTICEABLE_OFFSET && correlation > correlationBefore + 0.05,
  );
  const listed = out.map((band) => `${band.name} by ${Math.hypot(...band.offset).toFixed(1)} px`);
  if (out.length)
    work.warn([
      `${name}: bands are out of register (${listed.join(', ')}). Correct them under Tools on the Review screen.`,
    ]);
}
