import type { Work } from '#main/runtime/work';
import type { Clip, ClipDetections } from '#main/shared/video/video';
import type { VideoDetectSettings } from './settings';
import detect from './tasks/detect';

export async function findTracks(
  clip: Clip,
  settings: VideoDetectSettings,
  work: Work,
): Promise<ClipDetections> {
  const result = await work.run(detect, { clip, ...settings });
  work.warn(result.warnings);
  return result;
}
