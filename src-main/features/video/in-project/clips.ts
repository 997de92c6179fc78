import { join } from 'node:path';
import { describeClip } from '#main/formats/video/read-clip';
import { detectionsCsv, detectionsMot, studyCsv } from '#main/report/video-tables';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { ClipDetections } from '#main/shared/video/video';
import type { Study, Tuning } from '#main/shared/video/video-study';
import { findClip, readClipResult, saveClip, saveClipResult } from '#main/store/clips';
import type { Project } from '#main/store/project';
import { findTracks } from '../find-tracks';
import type { StudySettings, TuneSettings, VideoDetectSettings } from '../settings';
import { runStudy } from '../study';
import preview, { blockAround } from '../tasks/preview';
import type { TuneRequest } from '../tune';
import { tuneAlgorithm } from '../tune';

/** Detects in a clip and keeps the result. A clip joins the project only once it has been read. */
export async function detectInClip(
  project: Project,
  path: string,
  settings: VideoDetectSettings,
  work: Work,
): Promise<ClipDetections> {
  const clip = await describeClip(path);
  const result = await findTracks(clip, settings, work);
  saveClipResult(project, saveClip(project, clip).id, 'detections', result);
  return result;
}

export function detectionsOf(project: Project, clipId: number): ClipDetections {
  const detections = readClipResult(project, clipId, 'detections');
  if (!detections) throw new InputError('That clip is no longer in the project.');
  return detections;
}

/** A frame's grey levels, followed by a method's response to it. */
export async function frameOf(
  project: Project,
  clipId: number,
  frame: number,
  settings: MethodSettings,
  work: Work,
): Promise<Uint8Array<ArrayBuffer>> {
  const clip = findClip(project, clipId);
  if ((await describeClip(clip.path)).stamp !== clip.stamp)
    throw new InputError(`${clip.path} has changed. Detect in it again.`);
  return work.run(preview, {
    block: blockAround(clip, settings, frame, detectionsOf(project, clipId)),
    frame,
  });
}

export async function tuneOnClip(
  project: Project,
  clipId: number,
  settings: TuneSettings & Pick<TuneRequest, 'onGeneration'>,
  work: Work,
): Promise<Tuning> {
  const tuning = await tuneAlgorithm(await describeClip(findClip(project, clipId).path), settings, work);
  saveClipResult(project, clipId, 'tuning', tuning);
  return tuning;
}

export async function studyClip(
  project: Project,
  clipId: number,
  settings: StudySettings,
  work: Work,
): Promise<Study> {
  const backgrounds = [await describeClip(findClip(project, clipId).path)];
  const study = await runStudy({ ...settings, backgrounds }, join(project.cacheFolder, 'studies'), work);
  saveClipResult(project, clipId, 'study', study);
  return study;
}

export function clipTable(project: Project, clipId: number, format: 'csv' | 'mot' | 'study'): string {
  if (format !== 'study')
    return (format === 'csv' ? detectionsCsv : detectionsMot)(detectionsOf(project, clipId));
  const study = readClipResult(project, clipId, 'study');
  if (!study) throw new InputError('This clip has no study yet.');
  return studyCsv(study);
}
