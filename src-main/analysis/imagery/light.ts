import type {
  Calibration,
  Light,
  OpticalResponse,
  PanelShot,
  Response,
} from '#main/shared/imagery/calibration';
import { interpolate } from '#main/shared/interpolate';
import { median } from '#main/shared/median';

/** What calibration needs of a capture. Its lists have an entry for each band. */
export interface Exposure {
  name: string;
  /** On the camera's clock; 0 where it is not known. */
  seconds: number;
  bandNames: string[];
  responses: (Response | null)[];
  panel: PanelShot | null;
}

/** Between the tenth and the ninetieth percentile of a flight, more than this factor is cloud, and not the sensor's tilt. */
const CHANGING_LIGHT = 1.3;

function responseOf({ bandNames, responses }: Exposure, band: string): OpticalResponse | undefined {
  const response = responses[bandNames.indexOf(band)];
  return response?.kind === 'optical' ? response : undefined;
}

export const opticalBands = (exposure: Exposure): string[] =>
  exposure.bandNames.filter((band) => responseOf(exposure, band));
const sensed = (exposure: Exposure, band: string): number =>
  responseOf(exposure, band)?.sensor?.irradiance ?? Number.NaN;

/** A value through time: straight between the moments at which it is known, and level before and after them. */
function throughTime(
  exposures: Exposure[],
  valueIn: (exposure: Exposure) => number,
): (seconds: number) => number {
  const known = exposures.filter((one) => valueIn(one) > 0).sort((a, b) => a.seconds - b.seconds);
  const times = known.map(({ seconds }) => seconds);
  const values = known.map(valueIn);
  return (seconds) =>
    interpolate(times, values, Math.max(times[0], Math.min(times[times.length - 1], seconds)));
}

/** Whether the sensor follows the light better than a straight line between panels does. */
function isSensorBetter(flight: Exposure[], band: string): boolean {
  const levelled = flight.map((one) => responseOf(one, band)?.sensor?.levelled).find(Boolean);
  const readings = flight.flatMap((one) => (one.panel ? [] : sensed(one, band) || [])).sort((a, b) => a - b);
  const [low, high] = [0.1, 0.9].map((share) => readings[Math.round(share * (readings.length - 1))]);
  return levelled === 'measured' || (levelled === 'modelled' && high > CHANGING_LIGHT * low);
}

/** How each capture of one camera's flight is calibrated, by the chosen light if that can be had. `shots` are the panel shots that may serve it. */
export function lightOfFlight(
  flight: Exposure[],
  shots: Exposure[],
  chosenLight: Light | null,
): (capture: Exposure) => Calibration {
  const bands = [...new Set(flight.flatMap(opticalBands))];
  const responses = bands.flatMap((band) => flight.flatMap((one) => responseOf(one, band) ?? []));
  const measured = shots.filter(({ panel }) => bands.every((band) => panel?.radiances?.[band]));
  const rated = measured.filter(({ panel }) => bands.every((band) => panel?.albedos?.[band]));
  const panels = rated.length ? rated : measured;
  const hasSensor = (among: Exposure[]): boolean =>
    bands.every((band) => among.some((one) => sensed(one, band) > 0));
  const sensor = hasSensor(flight) ? responses.find((response) => response.sensor)?.sensor : undefined;
  const isPossible: Record<Light, boolean> = {
    none: true,
    panel: panels.length > 0,
    sensor: Boolean(sensor),
    both: Boolean(sensor) && hasSensor(panels),
  };
  const onPanel: Light[] = isSensorBetter(flight, bands[0]) ? ['both', 'panel'] : ['panel'];
  const onSensor: Light[] = sensor && sensor.scale !== 'band' ? ['sensor'] : [];
  const usual = rated.length ? onPanel : [...onSensor, ...onPanel];
  const light = (bands.length && [chosenLight, ...usual].find((one) => one && isPossible[one])) || 'none';

  // E = π·L / albedo. A panel is nearly grey, so without its albedos the bands are still in proportion.
  const fromPanel = ({ panel }: Exposure, band: string): number =>
    (Math.PI * (panel?.radiances?.[band] ?? 0)) / ((rated.length && panel?.albedos?.[band]) || 1);
  const irradiances = new Map(
    bands.map((band): [string, (capture: Exposure) => number] => {
      const between = throughTime(flight, (one) => sensed(one, band));
      const reading = (one: Exposure): number => sensed(one, band) || between(one.seconds);
      // A sensor with a unit for each band tells only how the light changed.
      const usualReading =
        sensor?.scale === 'band' ? median(flight.flatMap((one) => sensed(one, band) || [])) : 1;
      const level = throughTime(
        panels,
        (one) => fromPanel(one, band) / (light === 'both' ? sensed(one, band) : 1),
      );
      const byLight: Record<Light, (capture: Exposure) => number> = {
        none: () => Math.PI,
        panel: (one) => level(one.seconds),
        both: (one) => level(one.seconds) * reading(one),
        sensor: (one) => (reading(one) / usualReading) * (sensor?.scale === 'absolute' ? 1 : Math.PI),
      };
      return [band, byLight[light]];
    }),
  );

  const isComparable = responses.every((response) => response.isComparable);
  const byPanel = rated.length ? 'reflectance' : 'relative';
  const quantities: Record<Light, Calibration['quantity']> = {
    none: isComparable ? 'radiance' : 'relative',
    sensor: isComparable && sensor?.scale === 'absolute' ? 'reflectance' : 'relative',
    panel: byPanel,
    both: byPanel,
  };
  return (capture) => ({
    quantity: quantities[light],
    light,
    chosenLight,
    responses: capture.responses,
    gains: capture.bandNames.map((band) =>
      responseOf(capture, band) ? Math.PI / (irradiances.get(band)?.(capture) ?? Math.PI) : 1,
    ),
  });
}
