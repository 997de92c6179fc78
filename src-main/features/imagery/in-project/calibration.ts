import { preparedSource } from '#main/formats/prepared-source';
import { calibratedInfo } from '#main/raster/calibrate';
import type { Work } from '#main/runtime/work';
import { calibrateCard, type SurveyedScene } from '#main/scenes/preparation/calibrate-card';
import { rememberPanel } from '#main/scenes/preparation/known-panels';
import { surveyScenes } from '#main/scenes/prepare-scene';
import type { Albedos, Light } from '#main/shared/imagery/calibration';
import { InputError } from '#main/shared/input-error';
import { isEqual } from '#main/shared/merge';
import type { Project } from '#main/store/project';
import { listScenes, readScene, type StoredScene } from '#main/store/scenes';
import { changePixels } from './change-scene';

type Capture = SurveyedScene & { id: number };
/** Saves some changes as one edit, or as a step of one. */
type Save = (change: () => void) => void;

/** A scene that is calibrated has kept all that its files said. */
function captureOf({ id, name, flight, info, preparation: { calibration, panel } }: StoredScene): Capture {
  const responses = calibration?.responses ?? [];
  const survey = { info, camera: '', responses, panel: panel && { ...panel, isSure: true }, heightM: null };
  return { id, name, flight, survey, chosenLight: calibration?.chosenLight };
}

/** The scenes of some flights, and the project's other shots of panels, which those may borrow. */
function capturesFor(project: Project, flightIds: number[]): { own: Capture[]; others: Capture[] } {
  const listed = listScenes(project).filter(
    ({ flightId, isPanel }) => isPanel || flightIds.includes(flightId),
  );
  const among = (isOwn: boolean): Capture[] =>
    listed
      .filter(({ flightId }) => flightIds.includes(flightId) === isOwn)
      .map(({ id }) => captureOf(readScene(project, id)));
  return { own: among(true), others: among(false) };
}

/** Saves what has changed of the calibration of `own`, and returns the warnings about them. */
function calibrate(project: Project, own: Capture[], others: Capture[], save: Save): string[] {
  const { calibrated, warnings } = calibrateCard([...own, ...others], {});
  save(() => {
    for (const capture of own) {
      const scene = readScene(project, capture.id);
      const preparation = { ...scene.preparation, ...calibrated.get(capture) };
      if (!preparation.calibration || isEqual(preparation, scene.preparation)) continue;
      changePixels(project, scene, {
        ...scene,
        preparation,
        info: calibratedInfo(scene.info, preparation.calibration),
      });
    }
  });
  const names = new Set(own.flatMap(({ name, flight }) => [name, flight]));
  return warnings.filter((warning) => [...names].some((name) => warning.startsWith(`${name}: `)));
}

/** A flight that was imported in parts may have its panel in one and its captures in another. */
export function calibrateGrownFlights(project: Project, imported: number[], save: Save): void {
  const ids = new Set(imported);
  const calibrated = listScenes(project).filter(({ quantity }) => quantity !== null);
  const flightsOf = (isNew: boolean): number[] => [
    ...new Set(calibrated.filter(({ id }) => ids.has(id) === isNew).map(({ flightId }) => flightId)),
  ];
  const earlier = flightsOf(false);
  const grown = flightsOf(true).filter((id) => earlier.includes(id));
  if (grown.length === 0) return;
  const { own, others } = capturesFor(project, grown);
  calibrate(project, own, others, save);
}

/** Calibrates a scene's flight by one kind of light, or by the best that it has. */
export async function chooseLight(
  project: Project,
  sceneId: number,
  light: Light | null,
  work: Work,
): Promise<void> {
  const { flightId, flight } = readScene(project, sceneId);
  const { own, others } = capturesFor(project, [flightId]);
  // A project of format 1 was never calibrated.
  const unread = own
    .filter(({ survey }) => survey.responses.length === 0)
    .map(({ id }) => readScene(project, id));
  const stored = unread.map((scene) => ({
    ...scene,
    source: preparedSource(scene, { ...scene.preparation, alignment: null }),
  }));
  const surveys = new Map(
    (await surveyScenes(stored, work)).map(({ id, survey }) => [id, { ...survey, camera: '' }]),
  );
  const captures = own.map((capture) => ({
    ...capture,
    survey: surveys.get(capture.id) ?? capture.survey,
    chosenLight: light,
  }));
  if (!captures.some(({ survey }) => survey.responses.some(Boolean)))
    throw new InputError(`${flight}: its files have no tags to calibrate by.`);
  const save: Save = (change) =>
    project.history.edit({ label: `the calibration of ${flight}`, screen: 'visibility', sceneId }, change);
  work.warn(calibrate(project, captures, others, save));
}

/** Gives the panel in one shot its albedos: in that flight, wherever else it lacks them, and in later imports. */
export async function setAlbedos(
  project: Project,
  homeFolder: string,
  sceneId: number,
  albedos: Albedos,
): Promise<void> {
  const shot = readScene(project, sceneId);
  const { panel } = shot.preparation;
  if (!panel?.radiances) throw new InputError(`${shot.name}: this is no sound shot of a panel.`);
  const missing = Object.keys(panel.radiances).filter((band) => !albedos[band]);
  if (missing.length) throw new InputError(`No albedo was given for ${missing.join(', ')}.`);
  const scenes = listScenes(project);
  const rated = scenes.filter(
    ({ id, flightId, isPanel, needsAlbedos }) =>
      isPanel &&
      (flightId === shot.flightId || (needsAlbedos && panel.serial !== null)) &&
      readScene(project, id).preparation.panel?.serial === panel.serial,
  );
  // A flight of the same day may have borrowed the shot.
  const days = rated.map(({ flownAt }) => flownAt?.slice(0, 10));
  const flightIds = scenes
    .filter(({ flownAt }) => days.includes(flownAt?.slice(0, 10)))
    .map(({ flightId }) => flightId);
  const { own, others } = capturesFor(project, [...new Set(flightIds)]);
  for (const { id, survey } of own)
    if (survey.panel && rated.some((one) => one.id === id)) survey.panel.albedos = albedos;
  const save: Save = (change) =>
    project.history.edit({ label: 'the panel’s albedos', screen: 'visibility', sceneId }, change);
  calibrate(project, own, others, save);
  if (panel.serial) await rememberPanel(homeFolder, panel.serial, albedos);
}
