import type { AlignOptions } from '#main/analysis/imagery/align-bands';
import { remember } from '#main/project/remember';
import type { Work } from '#main/runtime/work';
import { describeWarped, unwarped } from '#main/scenes/sources/warped';
import align from '#main/scenes/tasks/align';
import readInfo from '#main/scenes/tasks/info';
import type { Homography, SceneAlignment } from '#main/shared/imagery/alignment';
import type { Project } from '#main/store/project';
import { readScene, updateScene } from '#main/store/scenes';

/** How far a scene's stored bands are out of register, and whether it is corrected. */
export async function alignmentOf(
  project: Project,
  sceneId: number,
  { motion }: AlignOptions,
  work: Work,
): Promise<SceneAlignment & { warps: Homography[]; isCorrected: boolean }> {
  const { source } = readScene(project, sceneId);
  const inputs = { source: unwarped(source), motion };
  const found = await remember(project, { sceneId, kind: 'alignment', inputs }, () =>
    work.run(align, inputs),
  );
  return { ...found, isCorrected: source.kind === 'warped' };
}

export async function correctAlignment(
  project: Project,
  sceneId: number,
  { isCorrected, ...options }: AlignOptions & { isCorrected: boolean },
  work: Work,
): Promise<void> {
  const scene = readScene(project, sceneId);
  const stored = unwarped(scene.source);
  const source = isCorrected
    ? describeWarped({ source: stored, warps: (await alignmentOf(project, sceneId, options, work)).warps })
    : stored;
  updateScene(project, { ...scene, source, info: await work.run(readInfo, source) });
}
