import { type Progress, readBands } from '#main/raster/blocks';
import { type Mask, pixelIndices } from '#main/raster/mask';
import { bandsWhere, isMeasured, physicalValue } from '#main/shared/band';
import { typicalWavelength } from '#main/shared/band-names';
import { InputError } from '#main/shared/input-error';
import type { RasterSource } from '#main/shared/raster';
import type { SpectralLibrary } from '#main/shared/sensor/spectral-library';
import type { TargetShape } from '#main/shared/target';
import { areaOf, intersect, sizeAtLevel, wholeWindow } from '#main/shared/window';
import { MarkedScene } from '../visibility/surroundings';

const PIXELS_PER_REGION = 24;
const SURROUNDINGS = 'surroundings';

/** Pixels spread evenly over each marked region, and with `withRings` over the ground around it. */
export async function collectSpectra(
  source: RasterSource,
  shapes: TargetShape[],
  withRings: boolean,
  progress?: Progress,
): Promise<Omit<SpectralLibrary, 'name'>> {
  const all = source.info.bands;
  const nm = (band: number): number =>
    all[band].wavelengthNm ?? typicalWavelength(all[band].name) ?? Number.NaN;
  const bands = bandsWhere(all, isMeasured).sort((a, b) => nm(a) - nm(b) || a - b);
  const marked = new MarkedScene(
    source.info,
    shapes.map(({ outline }) => outline),
  );
  const spectra: { label: string; group: number; values: number[] }[] = [];

  async function collect(mask: Mask, level: number, label: string, group: number): Promise<void> {
    const window = intersect(mask.window, wholeWindow(sizeAtLevel(source.info, level)));
    const members = pixelIndices(mask, window);
    const count = Math.min(PIXELS_PER_REGION, members.length);
    if (areaOf(window) === 0 || count === 0) return;
    const own = Array.from({ length: count }, () => ({ label, group, values: [] as number[] }));
    for await (const { band, plane } of readBands(source, window, level, bands)) {
      for (const [at, { values }] of own.entries())
        values.push(
          physicalValue(all[band], plane[members[Math.floor(((at + 0.5) * members.length) / count)]]),
        );
    }
    spectra.push(...own);
  }

  for (const [index, { className }] of shapes.entries()) {
    progress?.(index / shapes.length);
    const around = marked.surroundings(index);
    if (around) await collect(around.target, around.level, className, 2 * index);
    if (around && withRings) await collect(around.ring, around.level, SURROUNDINGS, 2 * index + 1);
  }
  return {
    wavelengthsNm: bands.map(nm),
    bandNames: bands.map((band) => all[band].name),
    names: spectra.map(({ label }) => label),
    fields: { class: spectra.map(({ label }) => label) },
    groups: spectra.map(({ group }) => group),
    values: new Float32Array(spectra.flatMap(({ values }) => values)),
  };
}

/** One library from those of several scenes, which must have the same bands. */
export function joinCollected(name: string, parts: Omit<SpectralLibrary, 'name'>[]): SpectralLibrary {
  const filled = parts.filter(({ names }) => names.length > 0);
  if (filled.length === 0) throw new InputError('No region is marked, so there are no spectra to collect.');
  const [first] = filled;
  if (filled.some(({ bandNames }) => String(bandNames) !== String(first.bandNames)))
    throw new InputError('These scenes have different bands. Collect from those of one camera.');
  const names = filled.flatMap((part) => part.names);
  const values = new Float32Array(names.length * first.wavelengthsNm.length);
  let at = 0;
  let firstGroup = 0;
  const groups = filled.flatMap((part) => {
    values.set(part.values, at);
    at += part.values.length;
    const own = (part.groups ?? []).map((group) => firstGroup + group);
    firstGroup = (own.at(-1) ?? 0) + 1;
    return own;
  });
  return { ...first, name, names, fields: { class: names }, groups, values };
}
