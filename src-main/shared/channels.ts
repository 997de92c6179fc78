import { type Band, bandsWhere, isMeasured, isThermal } from './band';
import { bandLabel, typicalWavelength } from './band-names';
import type { GradedChannel } from './grading/grade';

const EYE_NM = [380, 700];

function observerOf(band: Band): GradedChannel['observer'] {
  const nm = band.wavelengthNm ?? typicalWavelength(band.name);
  if (isThermal(band)) return 'thermal';
  if (nm === null || nm < EYE_NM[0]) return null;
  return nm < EYE_NM[1] ? 'eye' : 'nearInfrared';
}

export function rangeLabel([from, to]: [number, number]): string {
  return from === to ? `${Math.round(from)} nm` : `${Math.round(from)}–${Math.round(to)} nm`;
}

function channelOf(all: Band[], bands: number[]): GradedChannel {
  const first = all[bands[0]];
  const last = all[bands[bands.length - 1]];
  const rangeNm: GradedChannel['rangeNm'] =
    first.wavelengthNm === null || last.wavelengthNm === null
      ? null
      : [first.wavelengthNm, last.wavelengthNm];
  const names = first === last ? bandLabel(first.name.replace(/^vis\./, '')) : `${first.name}–${last.name}`;
  const isNamed = first === last && typicalWavelength(first.name) !== null;
  return {
    label: rangeNm && !isNamed ? rangeLabel(rangeNm) : names,
    observer: observerOf(first),
    rangeNm,
    bands,
  };
}

/**
 * The usable bands in wavelength order, thermal last. Where there are more than `most`, neighbours are joined
 * into channels, which also averages away noise. No channel joins bands that different observers see.
 */
export function channelsOf(all: Band[], most: number, chosen?: number[]): GradedChannel[] {
  const measured = bandsWhere(all, isMeasured);
  // An ordinary camera's colours stand in where the sensor has no visible band.
  const colours = measured.some((band) => observerOf(all[band]) === 'eye')
    ? []
    : bandsWhere(all, ({ role }) => role === 'colour');
  const bands = chosen ? [...chosen] : [...colours, ...measured];
  const nm = (band: number): number | null => all[band].wavelengthNm ?? typicalWavelength(all[band].name);
  if (bands.every((band) => nm(band) !== null)) bands.sort((a, b) => Number(nm(a)) - Number(nm(b)));
  bands.sort((a, b) => Number(isThermal(all[a])) - Number(isThermal(all[b])));

  const runs: number[][] = [];
  for (const band of bands) {
    const run = runs.at(-1);
    if (run && run.length < bands.length / most && observerOf(all[run[0]]) === observerOf(all[band]))
      run.push(band);
    else runs.push([band]);
  }
  return runs.map((run) => channelOf(all, run));
}
