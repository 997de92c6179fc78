import { cropPlane, reducePlane } from '#main/formats/planes';
import { createBand } from '#main/shared/band';
import type { TrainingRegion } from '#main/shared/classification/classification';
import { seededRandom } from '#main/shared/random';
import type { RasterSource } from '#main/shared/raster';
import { sizeAtLevel, wholeWindow } from '#main/shared/window';
import { Canvas } from './canvas';
import { SAMPLE_GSD } from './flights';
import { SAMPLE_BANDS, THERMAL } from './materials';
import { hideTargets, TARGET_KINDS } from './targets';
import { paintTerrain } from './terrain';
import { sampleRegions } from './training-regions';

export interface OrthophotoPlan {
  side: number;
  /** Metres east and north of the sample's origin. */
  east: number;
  north?: number;
  /** In place of the camera's six bands, this many narrow ones between its first and fifth. */
  narrowBands?: number;
}

const LANDSCAPE = { dryness: 0.4, gravel: 0.3, woods: 0.4, road: true, autumn: true };

/** A synthetic, georeferenced scene in 16 bits: reflectance in ten-thousandths, and heat in centikelvin. */
export function orthophotoOf(
  canvas: Canvas,
  { east, north = 0, narrowBands }: Omit<OrthophotoPlan, 'side'>,
): RasterSource {
  const first = SAMPLE_BANDS[0].wavelengthNm;
  const last = SAMPLE_BANDS[THERMAL - 1].wavelengthNm;
  const narrow = Array.from({ length: narrowBands ?? 0 }, (_, at) => ({
    name: `b${at + 1}`,
    wavelengthNm: Math.round(first + ((last - first) * at) / ((narrowBands ?? 0) - 1)),
  }));
  const bands = (narrowBands ? narrow : SAMPLE_BANDS).map(({ name, wavelengthNm }) =>
    createBand(name, {
      wavelengthNm,
      sampleType: 'uint16',
      ...(name === 'lwir' ? { unit: 'centikelvin' } : { unit: 'reflectance', scale: 1e-4 }),
    }),
  );
  const planes = bands.map(({ wavelengthNm }) => {
    const upper = Math.max(
      1,
      SAMPLE_BANDS.findIndex((band) => band.wavelengthNm >= Number(wavelengthNm)),
    );
    const share =
      (Number(wavelengthNm) - SAMPLE_BANDS[upper - 1].wavelengthNm) /
      (SAMPLE_BANDS[upper].wavelengthNm - SAMPLE_BANDS[upper - 1].wavelengthNm);
    return new Float32Array(canvas.light.length).map((_, pixel) => {
      const value = share * canvas.sensed(upper, pixel) + (1 - share) * canvas.sensed(upper - 1, pixel);
      return (upper === THERMAL ? 100 * (value + 273.15) : 1e4 * value) + 40 * (canvas.random() - 0.5);
    });
  });
  const size = { width: canvas.width, height: canvas.height };
  return {
    info: {
      ...size,
      bands,
      gsd: SAMPLE_GSD,
      epsg: 32632,
      transform: [600_000 + east, SAMPLE_GSD, 0, 5_400_000 + north, 0, -SAMPLE_GSD],
    },
    read: async (window, level, wanted) =>
      wanted.map((band) =>
        cropPlane(reducePlane(planes[band], size, level), wholeWindow(sizeAtLevel(size, level)), window),
      ),
  };
}

export function sampleOrthophoto({
  side,
  east,
  narrowBands,
}: OrthophotoPlan): RasterSource & { regions: TrainingRegion[] } {
  const canvas = new Canvas(side, side, seededRandom(side, east));
  const covers = paintTerrain(canvas, LANDSCAPE);
  hideTargets(canvas, covers, TARGET_KINDS.slice(0, 4));
  const photo = orthophotoOf(canvas, { east, narrowBands });
  return { ...photo, regions: sampleRegions(canvas, covers) };
}
