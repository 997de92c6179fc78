import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type LearnedDetector, rankingAuc } from '#main/analysis/detection/learned-detector';
import { withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { recommendInScene } from '#main/features/prediction/in-project/models';
import { BANDS_KEPT } from '#main/features/prediction/recommended-bands';
import { fingerprint } from '#main/formats/fingerprint';
import type { CANDIDATE_FORMATS } from '#main/report/candidate-tables';
import { encodeCandidates } from '#main/report/candidate-tables';
import type { Work } from '#main/runtime/work';
import { describeFile } from '#main/scenes/source-files';
import {
  type DetectorSettings,
  LIVE_AT_ANY_ZOOM,
  type SearchSettings,
  type SoughtSpectrum,
} from '#main/shared/detection/detection';
import { InputError } from '#main/shared/input-error';
import { DEFAULT_SEED } from '#main/shared/random';
import type { SourceDescription } from '#main/shared/raster';
import { areaOf } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import { listCandidates, listJudged, saveCandidates } from '#main/store/candidates';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listTargets } from '#main/store/targets';
import { detectScene, writeScores } from '../detect-scene';
import { describeScores } from '../sources/scores';
import fit from '../tasks/fit';
import learn from '../tasks/learn';
import rank from '../tasks/rank';
import scoreRange from '../tasks/score-range';
import findSought from '../tasks/sought';

/** The settings for one scene, with the bands that a model recommends there if it is asked. */
export async function settingsInScene(
  project: Project,
  sceneId: number,
  { advice, ...settings }: SearchSettings,
  work: Work,
): Promise<DetectorSettings> {
  if (!advice) return settings;
  const { bands } = await recommendInScene(project, sceneId, advice.modelId, { group: advice.group }, work);
  return { ...settings, bands: bands.slice(0, BANDS_KEPT) };
}

function scoresFile(project: Project, source: SourceDescription, settings: DetectorSettings): string {
  return join(project.cacheFolder, 'scores', `${fingerprint([source, settings])}.tif`);
}

/** The spectrum of one of the project's targets, to find more like it. */
export async function spectrumOfTarget(
  project: Project,
  sceneId: number,
  targetId: number,
  work: Work,
): Promise<SoughtSpectrum> {
  const targets = listTargets(project, sceneId).filter(({ id }) => id === targetId);
  const sought =
    targets.length &&
    (await work.run(findSought, {
      scene: { source: readScene(project, sceneId).source, targets },
      className: targets[0].className,
    }));
  if (!sought) throw new InputError('That target is no longer in the scene.');
  return sought;
}

/** Learns from the analyst's verdicts, and says how that did on sites that it had not seen. */
async function learnFromVerdicts(
  project: Project,
  work: Work,
): Promise<{ detector: LearnedDetector; report: string }> {
  const examples = listJudged(project).map(({ site, verdict, likelihood: _, ...candidate }) => ({
    candidate,
    site,
    isTarget: verdict === 'confirmed',
  }));
  const { detector, heldOut } = await work.run(learn, { examples, seed: DEFAULT_SEED });
  const judged = heldOut
    ? `On held-out sites its AUC is ${rankingAuc(heldOut).toFixed(2)}, against the default’s ${rankingAuc(examples).toFixed(2)}.`
    : 'They come from too few sites to judge it.';
  return { detector, report: ` Learned from ${counted(examples.length, 'verdict')}. ${judged}` };
}

/** Searches scenes and queues their candidates for review. Returns a sentence that says what was found. */
export async function detectInProject(
  project: Project,
  sceneIds: number[],
  search: SearchSettings,
  work: Work,
): Promise<string> {
  const learned = search.method === 'learned' ? await learnFromVerdicts(project, work.stage(0, 0)) : null;
  const counts = await work.mapSound(sceneIds, async (sceneId, subwork) => {
    const { source, name, info } = readScene(project, sceneId);
    const settings = await settingsInScene(project, sceneId, search, subwork.stage(0, 0));
    const searched = withProjectFormulas(project, source);
    const keepScores =
      areaOf(info) > LIVE_AT_ANY_ZOOM ? writeScores(scoresFile(project, searched, settings)) : undefined;
    const { candidates, warnings } = await detectScene(searched, settings, { keepScores }, subwork);
    subwork.warn(warnings.map((warning) => `${name}: ${warning}`));
    const ranked = learned ? await subwork.run(rank, { detector: learned.detector, candidates }) : candidates;
    return saveCandidates(project, sceneId, fingerprint(source), settings.method, ranked);
  });
  return `${counted(
    counts.reduce((sum, count) => sum + count, 0),
    'candidate',
  )} to review in ${counted(counts.length, 'scene')}.${learned?.report ?? ''}`;
}

export interface ScorePreview {
  scores: SourceDescription;
  /** Whether a search has written them, so that they can be seen at any zoom. */
  isKept: boolean;
  bands: string[] | null;
  range: { low: number; threshold: number; high: number };
  warnings: string[];
}

/** A detector's scores over a scene, to be drawn as they are computed. */
export async function previewScores(
  project: Project,
  sceneId: number,
  search: SearchSettings,
  work: Work,
): Promise<ScorePreview> {
  const source = withProjectFormulas(project, readScene(project, sceneId).source);
  const settings = await settingsInScene(project, sceneId, search, work);
  const { detector } = await work.run(fit, { source, settings });
  const live = describeScores({ source, detector });
  const range = await work.run(scoreRange, { scores: live, level: detector.level });
  const kept = scoresFile(project, source, settings);
  const isKept = existsSync(kept);
  return {
    scores: isKept ? describeFile(kept) : live,
    isKept,
    bands: settings.bands,
    range,
    warnings: detector.warnings,
  };
}

export function exportCandidates(
  project: Project,
  sceneIds: number[],
  format: (typeof CANDIDATE_FORMATS)[number],
): Promise<Uint8Array> {
  const scenes = sceneIds.map((id) => {
    const classes = new Map(listTargets(project, id).map((target) => [target.id, target.className]));
    const candidates = listCandidates(project, id).map((candidate) => ({
      ...candidate,
      className: classes.get(candidate.targetId ?? -1),
    }));
    return { ...readScene(project, id), candidates };
  });
  return encodeCandidates(scenes, format);
}
