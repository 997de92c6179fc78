import { type Exposure, lightOfFlight, opticalBands } from '#main/analysis/imagery/light';
import { groupBy } from '#main/shared/group-by';
import type { Albedos, Calibration, Light } from '#main/shared/imagery/calibration';
import { LIGHT_LABELS } from '#main/shared/imagery/calibration';
import { InputError } from '#main/shared/input-error';
import { median } from '#main/shared/median';
import type { Preparation } from '#main/shared/preparation';
import type { SceneOrigin } from '#main/shared/scene';
import type { Survey } from '../tasks/survey';

export interface LightOptions {
  light?: Light;
  /** For every panel, in place of any that are known. A number is for all bands. */
  albedos?: Albedos | number;
  /** By the serial numbers of the panels that the analyst has been asked about. */
  knownPanels?: Record<string, Albedos>;
}

export type SurveyedScene = Pick<SceneOrigin, 'flight'> & {
  name: string;
  survey: Survey;
  /** The light that the analyst chose for its flight before. */
  chosenLight?: Light | null;
};
type Calibrated = Pick<Preparation, 'calibration' | 'panel'>;

/** A flight with no panel of its own takes one that was shot within this time of it, s. */
const LONGEST_BORROWED_S = 3600;
/** A camera is on the ground if it is no higher than this above its take-off, or is this far below its flight, m. */
const GROUND = { highest: 3, belowFlight: 15 };

/** A bare square is a panel only where the camera was on the ground. */
function isOnGround({ survey }: SurveyedScene, usualAltitude: number): boolean {
  if (survey.heightM !== null) return Math.abs(survey.heightM) <= GROUND.highest;
  return (survey.info.camera?.position?.altitude ?? Number.NaN) < usualAltitude - GROUND.belowFlight;
}

function givenAlbedos(given: Albedos | number, bands: string[]): Albedos {
  if (typeof given === 'number') return Object.fromEntries(bands.map((band) => [band, given]));
  const byName = new Map(Object.entries(given).map(([band, albedo]) => [band.toLowerCase(), albedo]));
  // A panchromatic band spans the others.
  const albedoOf = (band: string): number | undefined =>
    byName.get(band.toLowerCase()) ?? (/^pan/i.test(band) ? median(Object.values(given)) : undefined);
  const missing = bands.filter((band) => !albedoOf(band));
  if (missing.length)
    throw new InputError(
      `No albedo was given for ${missing.join(', ')}. The panel needs one for each of ${bands.join(', ')}.`,
    );
  return Object.fromEntries(bands.map((band) => [band, albedoOf(band) ?? 0]));
}

function exposureOf(scene: SurveyedScene, usualAltitude: number, options: LightOptions): Exposure {
  const { info, responses, panel: found } = scene.survey;
  const seconds = Date.parse(`${info.camera?.capturedAt}Z`) / 1000 || 0;
  const exposure = {
    name: scene.name,
    seconds,
    bandNames: info.bands.map(({ name }) => name),
    responses,
    panel: null,
  };
  if (!found || !(found.isSure || isOnGround(scene, usualAltitude))) return exposure;
  const { serial, radiances, fault } = found;
  const albedos = options.albedos
    ? givenAlbedos(options.albedos, opticalBands(exposure))
    : (options.knownPanels?.[serial ?? ''] ?? found.albedos);
  return { ...exposure, panel: { serial, radiances, fault, albedos } };
}

function warningsOf(
  name: string,
  shots: Exposure[],
  { light, chosenLight, quantity }: Calibration,
  options: LightOptions,
): string[] {
  const outcome = `so values are ${quantity}${light === 'none' ? '' : `, by the ${LIGHT_LABELS[light]}`}.`;
  const isOnPanel = light === 'panel' || light === 'both';
  const wantsPanel = !chosenLight || chosenLight === 'panel' || chosenLight === 'both';
  if (wantsPanel && shots.length > 0 && !(isOnPanel && quantity === 'reflectance'))
    return [
      `${name}: the albedos of its panel are not known, ${outcome} Enter them above the gallery, or give them with --albedo.`,
    ];
  if (wantsPanel && !isOnPanel && (chosenLight || options.albedos))
    return [`${name}: no sound shot of a panel was found, ${outcome}`];
  return chosenLight && chosenLight !== light
    ? [`${name}: the light sensor gave no readings, ${outcome}`]
    : [];
}

const isMeasuredPanel = ({ panel }: Exposure): boolean => Boolean(panel?.radiances);

/** The calibration of each raw capture of a card, and which of them are shots of a panel. */
export function calibrateCard<Scene extends SurveyedScene>(
  card: Scene[],
  options: LightOptions,
): { calibrated: Map<Scene, Calibrated>; warnings: string[] } {
  const calibrated = new Map<Scene, Calibrated>();
  const warnings: string[] = [];
  const raw = card.filter(({ survey }) => survey.responses.some(Boolean));
  const cameraOf = ({ survey }: Scene): string =>
    JSON.stringify([survey.camera, survey.info.camera?.model, survey.responses.map((one) => one?.kind)]);
  for (const ofCamera of groupBy(raw, cameraOf).values()) {
    const flights = [...groupBy(ofCamera, ({ flight }) => flight)].map(([name, scenes]) => {
      const altitudes = scenes.flatMap(({ survey }) =>
        survey.panel ? [] : (survey.info.camera?.position?.altitude ?? []),
      );
      const usualAltitude = median(altitudes);
      return { name, scenes, exposures: scenes.map((scene) => exposureOf(scene, usualAltitude, options)) };
    });
    const allShots = flights.flatMap(({ exposures }) => exposures.filter(isMeasuredPanel));
    for (const { name, scenes, exposures } of flights) {
      const isNear = (shot: Exposure): boolean =>
        exposures.some(({ seconds }) => seconds && Math.abs(seconds - shot.seconds) <= LONGEST_BORROWED_S);
      const shots = exposures.some(isMeasuredPanel)
        ? exposures.filter(isMeasuredPanel)
        : allShots.filter(isNear);
      const calibrationOf = lightOfFlight(
        exposures,
        shots,
        options.light ?? scenes.find(({ chosenLight }) => chosenLight)?.chosenLight ?? null,
      );
      for (const [at, exposure] of exposures.entries()) {
        calibrated.set(scenes[at], { calibration: calibrationOf(exposure), panel: exposure.panel });
        if (exposure.panel?.fault)
          warnings.push(
            `${exposure.name}: the panel is ${exposure.panel.fault}, and this shot of it is not used.`,
          );
      }
      if (opticalBands(exposures[0]).length)
        warnings.push(...warningsOf(name, shots, calibrationOf(exposures[0]), options));
    }
  }
  return { calibrated, warnings };
}
