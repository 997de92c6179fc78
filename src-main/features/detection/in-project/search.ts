import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type LearnedDetector, rankingAuc } from '#main/analysis/detection/learned-detector';
import { formulasBehind, withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { recommendInScene } from '#main/features/prediction/in-project/models';
import { BANDS_KEPT } from '#main/features/prediction/recommended-bands';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { CANDIDATE_FORMATS, SceneCandidates } from '#main/report/candidate-tables';
import { candidateText } from '#main/report/candidate-tables';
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
import { type Scene, scaledRevision } from '#main/shared/scene';
import { areaOf } from '#main/shared/window';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { listScenes, readScene } from '#main/store/scenes';
import { listTargets } from '#main/store/views';
import { writeScores } from '../detect-scene';
import { searchScenes } from '../search-scenes';
import { describeScores } from '../sources/scores';
import fit from '../tasks/fit';
import learn from '../tasks/learn';
import rank from '../tasks/rank';
import scoreRange from '../tasks/score-range';
import findSought from '../tasks/sought';
import { listCandidates, listJudged, saveCandidates, searchKey } from './candidates';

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

const keptScores = new ResultKind('scores', 1);

function scoresFile(project: Project, scene: Scene, settings: DetectorSettings): string {
  return join(
    project.cacheFolder,
    'scores',
    `${keptScores.key([scaledRevision(scene), formulasBehind(project, settings.bands), settings])}.tif`,
  );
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
  const examples = listJudged(project);
  const { detector, heldOut } = await work.run(learn, { examples, seed: DEFAULT_SEED });
  const judged = heldOut
    ? `On held-out sites its AUC is ${rankingAuc(heldOut).toFixed(2)}, against the default’s ${rankingAuc(examples).toFixed(2)}.`
    : 'They come from too few sites to judge it.';
  return { detector, report: ` Learned from ${counted(examples.length, 'verdict')}. ${judged}` };
}

/** A mosaic is left out where its flight's captures are searched, or each find would be listed twice. */
function withoutMosaicsOf(project: Project, sceneIds: number[]): number[] {
  const scenes = sceneIds.map((id) => readScene(project, id));
  const searched = new Set(scenes.flatMap(({ flightId, info }) => (info.placement ? flightId : [])));
  return scenes
    .filter(({ flightId, preparation }) => !(preparation.mosaicOf && searched.has(flightId)))
    .map(({ id }) => id);
}

/** Searches scenes and queues their candidates for review. Returns a sentence that says what was found. */
export async function detectInProject(
  project: Project,
  sceneIds: number[],
  search: SearchSettings,
  work: Work,
): Promise<string> {
  const learned = search.method === 'learned' ? await learnFromVerdicts(project, work.stage(0, 0)) : null;
  const step = project.history.inSteps({ label: 'the search for targets', screen: 'detection' });
  const panels = new Set(listScenes(project).flatMap(({ id, isPanel }) => (isPanel ? id : [])));
  const flown = withoutMosaicsOf(
    project,
    sceneIds.filter((id) => !panels.has(id)),
  );
  if (flown.length === 0)
    throw new InputError('A shot of a calibration panel is not searched. Choose other scenes.');
  const { scenes: counts } = await searchScenes(
    flown.map((id) => readScene(project, id)),
    async ({ id: sceneId }, subwork) => {
      const scene = await soundScene(project, sceneId, subwork);
      const settings = await settingsInScene(project, sceneId, search, subwork);
      const { method, bands } = settings;
      const key = searchKey(project, scaledRevision(scene), bands);
      const keepScores =
        areaOf(scene.info) > LIVE_AT_ANY_ZOOM ? writeScores(scoresFile(project, scene, settings)) : undefined;
      return {
        source: withProjectFormulas(project, scene.source),
        settings,
        options: { keepScores },
        async keep({ candidates }, part) {
          const ranked = learned
            ? await part.run(rank, { detector: learned.detector, candidates })
            : candidates;
          // The scene's import may have been undone meanwhile.
          return step(() =>
            saveCandidates(project, readScene(project, sceneId).id, { method, bands, key }, ranked),
          );
        },
      };
    },
    work,
  );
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
  const scene = await soundScene(project, sceneId, work);
  const source = withProjectFormulas(project, scene.source);
  const settings = await settingsInScene(project, sceneId, search, work);
  const { detector } = await work.run(fit, { source, settings });
  const live = describeScores({ source, detector });
  const range = await work.run(scoreRange, { scores: live, level: detector.level });
  const kept = scoresFile(project, scene, settings);
  const isKept = existsSync(kept);
  return {
    scores: isKept ? describeFile(kept) : live,
    isKept,
    bands: settings.bands,
    range,
    warnings: detector.warnings,
  };
}

export async function exportCandidates(
  project: Project,
  sceneIds: number[],
  format: (typeof CANDIDATE_FORMATS)[number],
  work: Work,
): Promise<Uint8Array> {
  async function load(id: number): Promise<SceneCandidates> {
    const scene = await soundScene(project, id, work);
    return { ...scene, candidates: listCandidates(project, scene) };
  }
  return buffer(candidateText(sceneIds, load, format));
}
