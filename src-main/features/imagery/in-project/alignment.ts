import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { preparedSource } from '#main/formats/prepared-source';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { SceneAlignment } from '#main/shared/imagery/alignment';
import type { Alignment } from '#main/shared/preparation';
import type { Project } from '#main/store/project';
import type { StoredScene } from '#main/store/scenes';
import { revisionOf } from '#main/store/scenes';
import { measureAlignment } from '../measure-alignment';
import { changePreparation } from './change-scene';

const measuredAlignment = new ResultKind<{ measured: SceneAlignment; alignment: Alignment }>('alignment', 1);

function measureStored(
  project: Project,
  scene: StoredScene,
  { motion, reference }: AlignOptions,
  work: Work,
): ReturnType<typeof measureAlignment> {
  const preparation = { ...scene.preparation, calibration: null, alignment: null };
  const inputs = [revisionOf({ ...scene, preparation }), motion, reference];
  return measuredAlignment.remember(project, scene.id, inputs, () =>
    measureAlignment(preparedSource(scene, preparation), { motion, reference }, work),
  );
}

/** How far a scene's stored bands are out of register, and whether it is corrected. */
export async function alignmentOf(
  project: Project,
  sceneId: number,
  options: AlignOptions,
  work: Work,
): Promise<SceneAlignment & { isCorrected: boolean }> {
  const scene = await soundScene(project, sceneId, work);
  const { alignment } = scene.preparation;
  const applied = alignment && {
    motion: alignment.motion,
    reference: scene.info.bands[alignment.reference].name,
  };
  const { measured } = await measureStored(project, scene, applied ?? options, work);
  return { ...measured, isCorrected: alignment !== null };
}

export async function correctAlignment(
  project: Project,
  sceneId: number,
  { isCorrected, ...options }: AlignOptions & { isCorrected: boolean },
  work: Work,
): Promise<void> {
  const scene = await soundScene(project, sceneId, work);
  const alignment = isCorrected ? (await measureStored(project, scene, options, work)).alignment : null;
  await changePreparation(project, sceneId, 'alignment', () => ({ alignment }), work);
}
