import { useQueries } from '@tanstack/react-query';
import type { Band, ValueRange } from '#main/shared/band';
import { findBands, labelOfBand, trueColourBands } from '#main/shared/band-names';
import type { RampName } from '#main/shared/colour-ramps';
import { automaticStretches } from '#main/shared/histogram';
import type { RasterStyle } from '#main/shared/paint';
import type { RasterLayer } from '#main/shared/raster';
import { createProjectStore, type Store } from '../shell/session';
import { histogramsQuery } from './layer-data';

/** One band, or three as red, green and blue. */
export interface ShownPicture {
  /** Made of names, not positions, so that a choice carries over to the next scene. */
  key: string;
  label: string;
  bands: number[];
}

interface Display {
  pictureKey: string;
  /** The bands of the user's own composite. */
  custom: string[];
  ramp: RampName;
  /** The user's own stretches, by `stretchKey`. */
  stretches: Record<string, ValueRange | undefined>;
}

const TRUE_COLOUR = 'true colour';
export const CUSTOM = 'custom composite';
export const useDisplay: Store<Display> = createProjectStore<Display>({
  pictureKey: TRUE_COLOUR,
  custom: [],
  ramp: 'grey',
  stretches: {},
});

export const stretchKey = (layer: RasterLayer, band: number): string => `${layer.id} ${band}`;
export const bandKey = (name: string): string => `band:${name}`;

export function showPicture(pictureKey: string): void {
  useDisplay.setState({ pictureKey });
}

/** Every picture that these bands allow: the composites, then each band and index. */
export function picturesOf(bands: Band[], custom: string[]): ShownPicture[] {
  const singles = bands.flatMap(({ name, role }, band) =>
    role === 'colour' ? [] : [{ key: bandKey(name), label: labelOfBand(bands[band]), bands: [band] }],
  );
  const firstThree = singles.length >= 3 ? singles.slice(0, 3).flatMap((single) => single.bands) : null;
  const composites: [string, string, number[] | null][] = [
    [TRUE_COLOUR, 'True colour', trueColourBands(bands)],
    ['colour infrared', 'Colour infrared', findBands(bands, ['nir', 'red', 'green'])],
    ['heat', 'LWIR, NIR, red', findBands(bands, ['lwir', 'nir', 'red'])],
    [CUSTOM, 'Custom composite', (custom.length ? findBands(bands, custom) : null) ?? firstThree],
  ];
  return [
    ...composites.flatMap(([key, label, found]) => (found ? [{ key, label, bands: found }] : [])),
    ...singles,
  ];
}

/** The pictures of a layer, and the chosen one, or its first where it lacks that. */
export function usePictures(layer: RasterLayer): { pictures: ShownPicture[]; picture: ShownPicture } {
  const { pictureKey, custom } = useDisplay();
  const pictures = picturesOf(layer.bands, custom);
  return { pictures, picture: pictures.find(({ key }) => key === pictureKey) ?? pictures[0] };
}

/** How to paint each picture; undefined until its histograms have arrived. */
export function useStyles(layer: RasterLayer, pictures: ShownPicture[]): (RasterStyle | undefined)[] {
  const { ramp, stretches: own } = useDisplay();
  const histograms = useQueries({ queries: pictures.map(({ bands }) => histogramsQuery(layer, bands)) });
  return pictures.map((picture, index) => {
    const { data } = histograms[index];
    if (!data) return undefined;
    const { bands } = picture;
    const stretches = automaticStretches(
      bands.map((band) => layer.bands[band]),
      data,
    ).map((automatic, at) => own[stretchKey(layer, bands[at])] ?? automatic);
    return bands.length === 3
      ? { kind: 'composite', bands, stretches }
      : { kind: 'ramp', bands: [bands[0]], stretches: [stretches[0]], ramp };
  });
}
