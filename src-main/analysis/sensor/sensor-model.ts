import { interpolate } from '#main/shared/interpolate';
import { shiftedCentre } from '#main/shared/sensor/aperture-layout';
import { withCosts } from '#main/shared/sensor/filter-names';
import type { Catalogue, Curve, Filter, Optics } from '#main/shared/sensor/sensor';

/** hc / k, nm·K */
const SECOND_RADIATION_CONSTANT = 1.438777e7;
const KELVIN = { daylight: 5778, halogen: 3000 };

/** Models of each kind of detector, not any maker's data: relative response by wavelength. */
const DETECTOR_CURVES: Record<'vis-swir' | 'silicon' | 'ingaas', Omit<Curve, 'name'>> = {
  'vis-swir': {
    wavelengthsNm: [340, 400, 550, 900, 1200, 1600, 1700, 1760],
    values: [0, 0.6, 0.85, 0.8, 1, 0.9, 0.35, 0],
  },
  silicon: { wavelengthsNm: [340, 400, 550, 700, 850, 1000, 1100], values: [0, 0.5, 1, 0.8, 0.4, 0.08, 0] },
  ingaas: { wavelengthsNm: [860, 950, 1200, 1600, 1700, 1740], values: [0, 0.7, 0.95, 1, 0.4, 0] },
};

/** The metal layers absorb half of the light even at the peak. */
const METAL_PEAK = 0.5;
/** The long-pass layer that blocks the higher orders opens at this share of the centre. */
const BLOCKED_BELOW = 0.72;

const along = ({ wavelengthsNm, values }: Omit<Curve, 'name'>, nm: number): number =>
  interpolate(wavelengthsNm, values, nm) || 0;

/** I(λ) S(λ) of equation 2, each at most about 1. */
export function lightTimesSensitivity({ illumination, detector }: Optics, nm: number): number {
  const planck = (at: number, kelvin: number): number =>
    at ** -5 / Math.expm1(SECOND_RADIATION_CONSTANT / (at * kelvin));
  const glow = (kelvin: number): number => planck(nm, kelvin) / planck(2.897772e6 / kelvin, kelvin);
  const light =
    illumination === 'ideal'
      ? 1
      : typeof illumination === 'string'
        ? glow(KELVIN[illumination])
        : along(illumination, nm);
  return (
    light *
    (detector === 'ideal'
      ? 1
      : along(typeof detector === 'string' ? DETECTOR_CURVES[detector] : detector, nm))
  );
}

/** T(λ) of equation 2. `errorNm` is how far manufacture has missed the centre. */
export function transmission(
  { shape, centreNm, widthNm }: Filter,
  optics: Optics,
  nm: number,
  errorNm: number = 0,
): number {
  const centre = shiftedCentre(centreNm + errorNm, optics.angleDeg);
  const bell = (order: number, leak: number): number =>
    leak + (1 - leak) * 2 ** -(Math.abs((2 * (nm - centre)) / widthNm) ** order);
  if (typeof shape !== 'string') return along(shape, (nm * centreNm) / centre);
  if (shape === 'band-pass') return 0.95 * bell(10, 1e-4);
  if (shape === 'linear-variable') return 0.9 * bell(3, 1e-3);
  if (shape !== 'metal') return bell(2, 0);
  if (optics.blocked && nm < BLOCKED_BELOW * centre) return 0;
  // Airy's formula for a Fabry–Pérot cavity, which passes λ₀, λ₀/2, λ₀/3…
  const finesse = 1 / Math.sin((Math.PI * Math.min(widthNm, centre)) / (2 * centre)) ** 2;
  return METAL_PEAK / (1 + finesse * Math.sin((Math.PI * centre) / nm) ** 2);
}

/** A measured curve's centre and width are those of its part above half of its peak. */
function filterOfCurve(shape: Curve): Omit<Filter, 'cost'> {
  const { name, wavelengthsNm, values } = shape;
  const peak = values.indexOf(values.reduce((most, value) => Math.max(most, value)));
  const edge = (step: number): number => {
    let at = peak;
    while (values[at + step] >= values[peak] / 2) at += step;
    const beyond = values[at + step];
    return beyond === undefined
      ? wavelengthsNm[at]
      : interpolate([beyond, values[at]], [wavelengthsNm[at + step], wavelengthsNm[at]], values[peak] / 2);
  };
  const low = edge(-1);
  const high = edge(1);
  return { name, centreNm: (low + high) / 2, widthNm: high - low, shape };
}

/** The filters to choose from, by ascending centre. */
export function catalogueFilters(catalogue: Catalogue): Filter[] {
  const { kind, fromNm, toNm, count, widthNm, own } = catalogue;
  const generated = Array.from({ length: count }, (_, at): Omit<Filter, 'cost'> => {
    const centreNm = Math.round(fromNm + (at * (toNm - fromNm)) / Math.max(1, count - 1));
    return {
      name: `${centreNm} nm`,
      centreNm,
      widthNm: kind === 'linear-variable' ? (widthNm * centreNm) / 1000 : widthNm,
      shape: kind,
    };
  });
  const filters = own.length ? own.map(filterOfCurve) : generated;
  return withCosts(filters, catalogue.costs).sort((a, b) => a.centreNm - b.centreNm);
}

/** MSI(λ) dλ of equation 3 at each wavelength, by the trapezium rule. With white balance the weights sum to 1. */
export function channelWeights(
  filter: Filter,
  optics: Optics,
  gridNm: number[],
  errorNm: number = 0,
): number[] {
  const weights = gridNm.map((nm, at) => {
    // A scene's bands may stop and start again, and none stands for more than the filter's own width.
    const reach = (other: number | undefined): number =>
      Math.min(Math.abs((other ?? nm) - nm) / 2, Math.max(filter.widthNm, 10));
    return (
      transmission(filter, optics, nm, errorNm) *
        lightTimesSensitivity(optics, nm) *
        (reach(gridNm[at - 1]) + reach(gridNm[at + 1])) || 0
    );
  });
  const white = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => (optics.whiteBalance && white > 0 ? weight / white : weight));
}

/** Why a filter cannot be simulated on these wavelengths; null where it can. */
export function unusableBecause(
  filter: Filter,
  optics: Optics,
  gridNm: number[],
  coverage: number[],
): string | null {
  const known = gridNm.filter(Number.isFinite);
  const centre = shiftedCentre(filter.centreNm, optics.angleDeg);
  if (!(centre >= known[0] && centre <= known[known.length - 1])) return 'outside the range of the spectra';
  if (lightTimesSensitivity(optics, centre) < 1e-3) return 'where the detector or the light gives no signal';
  const passband = [...gridNm.keys()].filter(
    (at) => Math.abs(gridNm[at] - centre) <= Math.max(filter.widthNm / 2, 5),
  );
  return passband.reduce((sum, at) => sum + coverage[at], 0) > 0.6 * passband.length
    ? null
    : 'in a gap of the spectra';
}
