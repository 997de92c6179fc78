import { interpolate } from '#main/shared/interpolate';
import { seededRandom } from '#main/shared/random';
import { GROUND, type Material, SAMPLE_BANDS, THERMAL } from './materials';
import { TARGET_KINDS } from './targets';

const SPECTRA_PER_CLASS = 30;
export const LIBRARY_NM: number[] = Array.from({ length: 285 }, (_, at) => 380 + 5 * at);

/** Absorptions as centre and width in nm, and depth: water in leaves, C–H bonds in plastics, hydroxyl in stone. */
const ABSORPTIONS = {
  leaf: [
    [970, 30, 0.06],
    [1200, 40, 0.12],
    [1450, 70, 0.6],
  ],
  cloth: [
    [1130, 20, 0.06],
    [1410, 30, 0.12],
    [1665, 25, 0.25],
  ],
  stone: [[1410, 20, 0.08]],
};

const CLASSES: [string, Material, number[][]][] = [
  ['grass', GROUND.grass, ABSORPTIONS.leaf],
  ['scrub', GROUND.scrub, ABSORPTIONS.leaf],
  ['dry grass', GROUND.dryGrass, ABSORPTIONS.stone],
  ['gravel', GROUND.gravel, ABSORPTIONS.stone],
  ...TARGET_KINDS.filter(({ name }) => /net$|^green tarp/.test(name)).map(
    ({ name, material }): [string, Material, number[][]] => [name, material, ABSORPTIONS.cloth],
  ),
];

/** Made-up reflectances of the sample's materials, each varied in brightness, slope and colour. */
export function sampleSpectra(): { name: string; label: string; values: number[] }[] {
  const random = seededRandom(7);
  const vary = (share: number): number => 1 + share * (random() + random() - 1);
  const knots = [380, ...SAMPLE_BANDS.slice(0, THERMAL).map(({ wavelengthNm }) => wavelengthNm), 1100, 1800];
  return CLASSES.flatMap(([label, material, absorptions]) =>
    Array.from({ length: SPECTRA_PER_CLASS }, (_, at) => {
      const brightness = vary(0.4);
      const strength = vary(0.7);
      const levels = [material[0], ...material.slice(0, THERMAL), material[4], 0.8 * material[4]].map(
        (level) => level * brightness * vary(0.2),
      );
      const absorbed = (nm: number): number =>
        absorptions.reduce(
          (left, [centre, width, depth]) =>
            left * (1 - Math.min(0.9, strength * depth) * Math.exp(-(((nm - centre) / width) ** 2))),
          1,
        );
      return {
        name: `${label} ${at + 1}`,
        label,
        values: LIBRARY_NM.map((nm) =>
          Number((interpolate(knots, levels, nm) * absorbed(nm) * vary(0.03)).toFixed(4)),
        ),
      };
    }),
  );
}
