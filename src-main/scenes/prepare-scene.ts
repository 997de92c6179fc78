import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { preparedSource } from '#main/formats/prepared-source';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import type { Work } from '#main/runtime/work';
import { isMeasured } from '#main/shared/band';
import { NOTICEABLE_OFFSET, type SceneAlignment } from '#main/shared/imagery/alignment';
import type { Alignment, Preparation } from '#main/shared/preparation';
import { AS_STORED } from '#main/shared/preparation';
import type { RasterInfo, SourceDescription } from '#main/shared/raster';
import type { FoundScene, Scene } from '#main/shared/scene';
import { fileSetOf } from './source-files';
import align from './tasks/align';
import readInfo from './tasks/info';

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

/** How far a scene's stored bands are out of register, and the correction for that. */
export async function measureAlignment(
  stored: SourceDescription,
  options: AlignOptions,
  work: Work,
): Promise<{ measured: SceneAlignment; alignment: Alignment }> {
  const { warps, referenceAt, ...measured } = await work.run(align, { source: stored, ...options });
  return { measured, alignment: { motion: measured.motion, reference: referenceAt, warps } };
}

/** How a scene is prepared until an analyst says otherwise: a raw capture's bands are brought into register. */
export async function usualPreparation({ name, source }: FoundScene, work: Work): Promise<Preparation> {
  const { files, bandNames } = fileSetOf(source);
  const asStored = { ...AS_STORED, bandNames };
  // Only a camera's own TIFFs, one for each lens, can be raw. Any other scene need not even be opened.
  if (files.length < 2 || !files.some(({ path }) => TIFF_FILE.test(path))) return asStored;
  const info = await work.run(readInfo, source);
  if (info.camera === undefined || info.transform !== null || !hasLenses(info)) return asStored;
  const { measured, alignment } = await measureAlignment(source, {}, work);
  work.warn(unalignedWarnings(name, measured));
  return { ...asStored, alignment };
}

/** Scenes with their usual preparation as their source. One that cannot be read becomes a warning. */
export function prepareScenes(scenes: FoundScene[], work: Work): Promise<FoundScene[]> {
  return work.mapSound(scenes, async (scene, subwork) => ({
    ...scene,
    source: preparedSource(fileSetOf(scene.source), await usualPreparation(scene, subwork)),
  }));
}

/** Says so if a scene that was left as it is has bands out of register, since their fringes look like anomalies. */
export async function noteMisregistration(
  { name, source, info, preparation }: Scene,
  work: Work,
): Promise<void> {
  if (preparation.alignment || !hasLenses(info)) return;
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
