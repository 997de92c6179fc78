import type { Band } from '#main/shared/band';
import type { Plane, RasterInfo, RasterSource } from '#main/shared/raster';

/** A band of a new source: one or more bands of another, combined pixel by pixel. */
export interface DerivedBand {
  band: Band;
  source: RasterSource;
  inputs: number[];
  /** Returns a new plane and leaves its inputs alone. Without it, the one input passes through. */
  combine?: (planes: Plane[]) => Plane;
}

export function passThrough(source: RasterSource, index: number, changes: Partial<Band> = {}): DerivedBand {
  return { band: { ...source.info.bands[index], ...changes }, source, inputs: [index] };
}

/** A source made of bands of others on the same grid. Each input is read once, however many bands use it. */
export function deriveBands(grid: Omit<RasterInfo, 'bands'>, derived: DerivedBand[]): RasterSource {
  return {
    info: { ...grid, bands: derived.map(({ band }) => band) },
    readExact: (window, bands) =>
      Promise.all(
        bands.map(async (index) => {
          const { source, inputs, combine = ([plane]): Plane => plane } = derived[index];
          if (source.readExact && !derived[index].combine) return (await source.readExact(window, inputs))[0];
          return new Float64Array(combine(await source.read(window, 0, inputs)));
        }),
      ),
    async read(window, level, bands) {
      const wanted = bands.map((index) => derived[index]);
      const planes = new Map<RasterSource, Map<number, Plane>>();
      await Promise.all(
        [...new Set(wanted.map(({ source }) => source))].map(async (source) => {
          const inputs = [...new Set(wanted.flatMap((band) => (band.source === source ? band.inputs : [])))];
          const read = await source.read(window, level, inputs);
          planes.set(source, new Map(inputs.map((input, at) => [input, read[at]])));
        }),
      );
      const handedOut = new Set<Plane>();
      return wanted.map(({ source, inputs, combine }) => {
        const own = inputs.map((input) => planes.get(source)?.get(input) as Plane);
        if (combine) return combine(own);
        if (handedOut.has(own[0])) return own[0].slice();
        handedOut.add(own[0]);
        return own[0];
      });
    },
  };
}
