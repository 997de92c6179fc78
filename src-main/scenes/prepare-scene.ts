import { hasLenses } from '#main/analysis/imagery/align-bands';
import { JPEG_FILE } from '#main/formats/cameras/read-tags';
import { PICTURE_FILE } from '#main/formats/picture/read-picture';
import { preparedSource } from '#main/formats/prepared-source';
import { readRadiometricJpeg } from '#main/formats/thermal/open-radiometric';
import { TIFF_FILE } from '#main/formats/tiff/open-tiff';
import type { Work } from '#main/runtime/work';
import { groupBy } from '#main/shared/group-by';
import type { NoData, Preparation } from '#main/shared/preparation';
import { AS_STORED } from '#main/shared/preparation';
import type { FoundScene, PreparedScene } from '#main/shared/scene';
import { alignProcessedFlight } from './preparation/align-processed';
import { type AlignCapture, alignRawFlight } from './preparation/align-raw';
import { calibrateCard, type LightOptions } from './preparation/calibrate-card';
import { mapReadable } from './preparation/flight-sample';
import { fileSetOf, pathsOf } from './source-files';
import findSurround from './tasks/surround';
import survey, { type Survey } from './tasks/survey';

/** Gives a scene's preparation until an analyst says otherwise. */
export type Prepare = (scene: FoundScene, work: Work) => Promise<Preparation>;

type Surveyed = FoundScene & { survey: Survey };

export function asStored(scene: FoundScene): PreparedScene {
  const { bandNames } = fileSetOf(scene.source);
  return { ...scene, preparation: { ...AS_STORED, bandNames, beside: scene.beside ?? [] } };
}

function preparedBy(scene: FoundScene, preparation: Preparation): PreparedScene {
  return { ...scene, preparation, source: preparedSource(fileSetOf(scene.source), preparation) };
}

/** Only a camera's own TIFFs and its radiometric JPEGs have tags to calibrate by. Any other scene need not be opened. */
async function mayBeRaw({ source, clues }: Pick<FoundScene, 'source' | 'clues'>): Promise<boolean> {
  const paths = pathsOf(source);
  if (paths.some((path) => TIFF_FILE.test(path))) return paths.length > 1 || clues.camera !== null;
  return JPEG_FILE.test(paths[0]) && (await readRadiometricJpeg(paths[0]).catch(() => null)) !== null;
}

export function surveyScenes<Scene extends Pick<FoundScene, 'source' | 'clues'>>(
  scenes: Scene[],
  work: Work,
): Promise<(Scene & { survey: Survey })[]> {
  return mapReadable(scenes, work, async (scene, subwork) =>
    (await mayBeRaw(scene)) ? [{ ...scene, survey: await subwork.run(survey, scene.source) }] : [],
  ).then((found) => found.flat());
}

const isRawCapture = ({ source, survey: { info, responses } }: Surveyed): boolean =>
  pathsOf(source).length > 1 &&
  (info.camera !== undefined || responses.some(Boolean)) &&
  !info.transform &&
  hasLenses(info);
/** A photograph's colours come through one lens. */
const isPhotograph = ({ source, path }: FoundScene): boolean =>
  pathsOf(source).length === 1 && PICTURE_FILE.test(path);

/**
 * Looks over the scenes that were found together, since a capture's calibration comes from the panel shots among them
 * and its alignment from a sample of its flight. The result prepares any of `wanted`, which are among them.
 */
export async function planPreparation(
  wanted: FoundScene[],
  card: FoundScene[],
  options: LightOptions,
  work: Work,
): Promise<Prepare> {
  const wantedPaths = new Set(wanted.map(({ path }) => path));
  const isWanted = ({ path }: FoundScene): boolean => wantedPaths.has(path);
  const surveyed = await surveyScenes(wanted.length ? card : [], work.stage(0, 0.8));
  const { calibrated, warnings } = calibrateCard(surveyed, options);
  if (surveyed.some(isWanted)) work.warn(warnings);
  const calibrations = new Map([...calibrated].map(([{ path }, calibration]) => [path, calibration]));

  const surrounds = new Map<string, NoData | null>();
  async function masked(scene: FoundScene, subwork: Work): Promise<PreparedScene> {
    const { path, source, clues } = scene;
    if (!surrounds.has(path) && !calibrations.has(path))
      surrounds.set(path, await subwork.run(findSurround, { source, clues }));
    return preparedBy(scene, { ...asStored(scene).preparation, noData: surrounds.get(path) ?? null });
  }

  const raw = surveyed.filter(isRawCapture);
  const rawPaths = new Set(raw.map(({ path }) => path));
  const rigOf = ({ flight, survey: { camera, info } }: Surveyed): string =>
    JSON.stringify([flight, camera, info.width, info.height, info.bands.map(({ name }) => name)]);
  const processed = card.filter((scene) => !rawPaths.has(scene.path) && !isPhotograph(scene));
  const aligners = new Map<string, AlignCapture>();
  const measuring = work.stage(0.8, 1);
  for (const captures of groupBy(raw, rigOf).values()) {
    if (!captures.some(isWanted)) continue;
    // A panel is so near that its offsets are not those of the flight.
    const flown = captures.filter(({ path }) => !calibrations.get(path)?.panel);
    const aligner = await alignRawFlight(flown.length ? flown : captures, captures[0].survey.info, measuring);
    for (const { path } of captures) aligners.set(path, aligner);
  }
  const kindOf = ({ flight, source }: FoundScene): string => `${flight} ${pathsOf(source).length}`;
  const flights = [...groupBy(processed, kindOf).values()].filter((scenes) => scenes.some(isWanted));
  await measuring.map(flights, async (scenes, subwork) => {
    const aligner = await alignProcessedFlight(scenes, masked, subwork);
    for (const { path } of scenes) aligners.set(path, aligner);
  });

  return async (found, subwork) => {
    const scene = await masked(found, subwork);
    const aligned = await aligners.get(scene.path)?.(scene, subwork);
    return { ...scene.preparation, ...calibrations.get(scene.path), ...aligned };
  };
}

/** Scenes with their usual preparation. One that cannot be read becomes a warning. */
export async function prepareScenes(
  scenes: FoundScene[],
  work: Work,
  { card = scenes, ...options }: LightOptions & { card?: FoundScene[] } = {},
): Promise<PreparedScene[]> {
  const prepare = await planPreparation(scenes, card, options, work.stage(0, 0.5));
  return work
    .stage(0.5, 1)
    .mapSound(scenes, async (scene, subwork) => preparedBy(scene, await prepare(scene, subwork)));
}
