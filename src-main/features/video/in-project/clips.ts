import { basename, join } from 'node:path';
import { clipInput } from '#main/formats/content';
import { describeClip } from '#main/formats/video/read-clip';
import { completeHashes, identify } from '#main/project/identify';
import { ResultKind } from '#main/project/results';
import { soundClip } from '#main/project/sound-clip';
import { detectionsCsv, detectionsMot, studyCsv } from '#main/report/video-tables';
import type { Work } from '#main/runtime/work';
import { InputError } from '#main/shared/input-error';
import type { MethodSettings } from '#main/shared/video/subtractors';
import type { Clip, ClipDetections } from '#main/shared/video/video';
import type { ClipResults, Study, Tuning } from '#main/shared/video/video-study';
import type { StoredClip } from '#main/store/clips';
import { listAllClips, listClips, saveClip } from '#main/store/clips';
import type { Project } from '#main/store/project';
import { findTracks } from '../find-tracks';
import type { StudySettings, TuneSettings, VideoDetectSettings } from '../settings';
import { runStudy } from '../study';
import preview, { blockAround } from '../tasks/preview';
import type { TuneRequest } from '../tune';
import { tuneAlgorithm } from '../tune';

// Each holds the settings that it was made with, so it depends only on what the clip holds.
const clipTracks = new ResultKind<NonNullable<ClipResults['detections']>>('tracks', 1);
const clipTuning = new ResultKind<NonNullable<ClipResults['tuning']>>('tuning', 1);
const clipStudy = new ResultKind<NonNullable<ClipResults['study']>>('study', 1);

async function identifyClip(
  project: Project,
  given: string,
  work: Work,
): Promise<Clip & { content: number }> {
  const input = await clipInput(given);
  const [content] = await identify(project, [input], work.stage(0, 0));
  if (content === null) throw new InputError(`${input.path}: the clip cannot be read.`);
  return { path: input.path, stamp: input.stamp, content };
}

function listClip(project: Project, clip: { id?: number; path: string; content: number }): number {
  return project.history.edit({ label: `opening the clip ${basename(clip.path)}`, screen: 'video' }, () =>
    saveClip(project, clip),
  );
}

/** The id of the project's clip with these frames, if its tracks are current. It is read from this path from now on. */
export async function reopenClip(project: Project, path: string, work: Work): Promise<number | null> {
  const clip = await identifyClip(project, path, work);
  const known = listAllClips(project).find(
    ({ id, content }) => content === clip.content && clipTracks.recall(project, id, content),
  );
  return known ? listClip(project, { ...clip, id: known.id }) : null;
}

/** Detects in a clip and keeps the result. A clip joins the project only once it has been read. */
export async function detectInClip(
  project: Project,
  path: string,
  settings: VideoDetectSettings,
  work: Work,
): Promise<ClipDetections> {
  const { content, ...clip } = await identifyClip(project, path, work);
  const result = await findTracks(clip, settings, work);
  const listed = listClips(project);
  const known =
    listed.find((other) => other.content === content) ?? listed.find((other) => other.path === clip.path);
  const id = listClip(project, { id: known?.id, path: clip.path, content });
  clipTracks.keep(project, id, content, {
    ...result,
    asked: { settings: settings.settings, faint: settings.faint },
  });
  await completeHashes(project, work.stage(1, 1));
  return result;
}

export async function clipResults(project: Project, clipId: number, work: Work): Promise<ClipResults> {
  const { content } = await soundClip(project, clipId, work);
  return {
    detections: clipTracks.recall(project, clipId, content) ?? null,
    tuning: clipTuning.recall(project, clipId, content) ?? null,
    study: clipStudy.recall(project, clipId, content) ?? null,
  };
}

function detectionsOf(project: Project, { id, content }: StoredClip): ClipDetections {
  const detections = clipTracks.recall(project, id, content);
  if (!detections) throw new InputError('This clip has no current tracks. Detect in it again.');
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
  const clip = await soundClip(project, clipId, work);
  return work.run(preview, {
    block: blockAround({ path: clip.path, stamp: clip.stamp }, settings, frame, detectionsOf(project, clip)),
    frame,
  });
}

export async function tuneOnClip(
  project: Project,
  clipId: number,
  settings: TuneSettings & Pick<TuneRequest, 'onGeneration'>,
  work: Work,
): Promise<Tuning> {
  const { path, content } = await soundClip(project, clipId, work);
  const tuning = await tuneAlgorithm(await describeClip(path), settings, work);
  const { algorithm, aircraft, noise } = settings;
  clipTuning.keep(project, clipId, content, { ...tuning, asked: { algorithm, aircraft, noise } });
  return tuning;
}

export async function studyClip(
  project: Project,
  clipId: number,
  settings: StudySettings,
  work: Work,
): Promise<Study> {
  const { path, content } = await soundClip(project, clipId, work);
  const backgrounds = [await describeClip(path)];
  const study = await runStudy({ ...settings, backgrounds }, join(project.cacheFolder, 'studies'), work);
  const { preset, algorithms, aircraft } = settings;
  clipStudy.keep(project, clipId, content, { ...study, asked: { preset, algorithms, aircraft } });
  return study;
}

export async function clipTable(
  project: Project,
  clipId: number,
  format: 'csv' | 'mot' | 'study',
  work: Work,
): Promise<string> {
  const clip = await soundClip(project, clipId, work);
  if (format !== 'study')
    return (format === 'csv' ? detectionsCsv : detectionsMot)(detectionsOf(project, clip));
  const study = clipStudy.recall(project, clipId, clip.content);
  if (!study) throw new InputError('This clip has no study yet.');
  return studyCsv(study);
}
