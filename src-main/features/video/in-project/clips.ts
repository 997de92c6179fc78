import { describeClip } from '#main/formats/video/read-clip';
import type { Work } from '#main/runtime/work';
import { DEFAULT_SEED } from '#main/shared/random';
import type { ClipDetections } from '#main/shared/video/video';
import { saveClip, saveClipResult } from '#main/store/clips';
import type { Project } from '#main/store/project';
import detect, { type DetectRequest } from '../tasks/detect';

/** Detects in a clip and keeps the result. A clip joins the project only once it has been read. */
export async function detectInClip(
  project: Project,
  path: string,
  choices: Pick<DetectRequest, 'settings' | 'faint'>,
  work: Work,
): Promise<ClipDetections> {
  const clip = await describeClip(path);
  const result = await work.run(detect, { clip, seed: DEFAULT_SEED, ...choices });
  work.warn(result.warnings);
  saveClipResult(project, saveClip(project, clip).id, 'detections', result);
  return result;
}
