import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type LearnedDetector, rankingAuc } from '#main/analysis/detection/learned-detector';
import { isLiveAtAnyZoom } from '#main/analysis/detection/score-map';
import { formulasBehind, withProjectFormulas } from '#main/features/imagery/in-project/formulas';
import { recommendInScene } from '#main/features/prediction/in-project/models';
import { ResultKind } from '#main/project/results';
import { soundScene } from '#main/project/sound-scene';
import type { Work } from '#main/runtime/work';
import type { DetectorSettings, SearchSettings, SoughtSpectrum } from '#main/shared/detection/detection';
import { describeGround, isOnShortList } from '#main/shared/detection/objects';
import { groupBy } from '#main/shared/group-by';
import { InputError } from '#main/shared/input-error';
import { DEFAULT_SEED } from '#main/shared/random';
import type { SourceDescription } from '#main/shared/raster';
import { type Scene, scaledRevision } from '#main/shared/scene';
import { counted } from '#main/shared/wording';
import type { Project } from '#main/store/project';
import { readScene } from '#main/store/scenes';
import { listTargets, type Search } from '#main/store/views';
import { cachedScores } from '../detect-scene';
import { withOutlineSpool } from '../outline-spool';
import { candidateOf, searchForObjects } from '../search-objects';
import type { ScenePlan } from '../search-scenes';
import { describeScores } from '../sources/scores';
import fit from '../tasks/fit';
import learn from '../tasks/learn';
import scoreRange from '../tasks/score-range';
import findSought from '../tasks/sought';
import { listJudged, searchKey } from './candidates';
import { searchable, searchOfFlight } from './last-search';
import { reviewedObjects } from './review-list';
import { saveObjects } from './save-objects';

/** The settings for one scene, with the bands that a model recommends there if it is asked. */
export async function settingsInScene(
  project: Project,
  sceneId: number,
  { advice, ...settings }: SearchSettings,
  work: Work,
): Promise<DetectorSettings> {
  if (!advice) return settings;
  const { searchBands } = await recommendInScene(
    project,
    sceneId,
    advice.modelId,
    { group: advice.group },
    work,
  );
  return { ...settings, bands: searchBands };
}

const keptScores = new ResultKind('scores', 3);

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

/** A search keeps this many of a flight's objects, or its whole short list if that is longer. */
const MOST_KEPT = 10_000;

export interface SearchRequest {
  sceneIds: number[];
  settings: SearchSettings;
  soughtName: string | null;
}

interface FlightJob {
  request: SearchRequest;
  learned?: LearnedDetector;
  /** Saves a step of the job's edit. */
  step(change: () => void): void;
}

/** Searches some of one flight's scenes, and saves the objects. Returns a sentence that says what was found. */
function searchFlight(project: Project, scenes: Scene[], job: FlightJob, work: Work): Promise<string> {
  const { settings: asked, soughtName } = job.request;
  const searches = new Map<number, Search>();
  async function planFor({ id }: Scene, subwork: Work): Promise<Omit<ScenePlan<never>, 'keep'>> {
    const scene = await soundScene(project, id, subwork);
    const settings = await settingsInScene(project, id, asked, subwork);
    const { method, bands } = settings;
    searches.set(id, { method, bands, key: searchKey(project, scaledRevision(scene), bands) });
    return {
      source: withProjectFormulas(project, scene.source),
      settings,
      options: { cachePath: scoresFile(project, scene, settings) },
    };
  }
  return withOutlineSpool(async (spool) => {
    const found = await searchForObjects(scenes, planFor, { spool, learned: job.learned }, work);
    const searched = found.scenes.map(({ scene: { id } }) => ({ id, search: searches.get(id) as Search }));
    const objects = found.objects
      .filter(({ isShortListed }, at) => isShortListed || at < MOST_KEPT)
      .map((object) => ({
        ...object,
        views: object.views.map((view) => {
          const { id: sceneId, search } = searched[view.scene];
          return { sceneId, search, candidate: () => candidateOf(view, spool) };
        }),
      }));
    job.step(() => {
      // A scene's import may have been undone meanwhile.
      const [{ flightId }] = searched.map(({ id }) => readScene(project, id));
      saveObjects(
        project,
        null,
        searched.map(({ id }) => id),
        objects,
      );
      searchOfFlight(flightId).save(project, {
        settings: asked,
        soughtName,
        ground: found.ground,
        scenes: searched.map(({ id, search: { bands, key } }) => ({ id, bands, key })),
      });
    });
    // Saving joins what was found with what is already marked, so the list is counted as it will be shown.
    const listed = await reviewedObjects(project, scenes[0].flightId, work.stage(1, 1));
    const short = listed.objects.filter(isOnShortList).length;
    return `${scenes[0].flight}: ${counted(short, 'object')} on the short list, in ${describeGround(found.ground)}.`;
  });
}

/** Searches scenes, flight by flight, as one edit. Returns what was found, in words. */
export async function detectInProject(project: Project, request: SearchRequest, work: Work): Promise<string> {
  const { sceneIds, settings } = request;
  const learned = settings.method === 'learned' ? await learnFromVerdicts(project, work.stage(0, 0)) : null;
  const asked = sceneIds.map((id) => readScene(project, id));
  const flights = [...groupBy(asked, ({ flightId }) => flightId).values()]
    .map(searchable)
    .filter((scenes) => scenes.length > 0);
  if (flights.length === 0)
    throw new InputError('A shot of a calibration panel is not searched. Choose other scenes.');
  const step = project.history.inSteps({
    label: 'the search for targets',
    screen: 'detection',
    sceneId: flights[0][0].id,
  });
  const job = { request, learned: learned?.detector, step };
  const reports = await work.mapSound(flights, (scenes, subwork) =>
    searchFlight(project, scenes, job, subwork),
  );
  const found = reports.length === 1 ? reports[0] : `Searched ${reports.length} flights.`;
  return `${found}${learned?.report ?? ''}`;
}

export interface ScorePreview {
  scores: SourceDescription;
  /** Whether they can be seen at any zoom: the scene is small, or a search has written them. */
  isWhole: boolean;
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
  const { info, detector } = await work.run(fit, { source, settings });
  const live = describeScores({ source, detector });
  const range = await work.run(scoreRange, { scores: live, level: detector.level });
  const kept = scoresFile(project, scene, settings);
  const isKept = existsSync(kept);
  return {
    scores: isKept ? cachedScores(live, kept) : live,
    isWhole: isKept || isLiveAtAnyZoom(info, detector.level),
    bands: settings.bands,
    range,
    warnings: detector.warnings,
  };
}
