import { useQuery } from '@tanstack/react-query';
import { LRUCache } from 'lru-cache';
import type { Histogram } from '#main/shared/histogram';
import type { Plane, RasterLayer } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { engine, json, PIXELS } from '../shell/api';

const api = engine.layers[':layer'];

/** Tiles' values, so that a new stretch or a band seen before needs no request. */
const tiles = new LRUCache<string, Plane[], (signal: AbortSignal) => Promise<Plane[]>>({
  maxSize: 160 * 2 ** 20,
  sizeCalculation: (planes) => planes[0].buffer.byteLength,
  fetchMethod: (_key, _stale, { context, signal }) => context(signal),
});

export function fetchTile(
  layer: RasterLayer,
  bands: number[],
  level: number,
  x: number,
  y: number,
): Promise<Plane[]> {
  const query = { x: `${x}`, y: `${y}`, level: `${level}`, bands: bands.join() };
  return tiles.forceFetch(JSON.stringify([layer.id, query]), {
    async context(signal) {
      const response = await api.tile.$get({ param: { layer: layer.id }, query }, { init: { signal } });
      const values = new Float32Array(await response.arrayBuffer());
      const length = values.length / bands.length;
      return bands.map((_, band) => values.subarray(band * length, (band + 1) * length));
    },
  });
}

export function histogramsQuery(
  layer: RasterLayer | undefined,
  bands: number[],
): { queryKey: unknown[]; queryFn(): Promise<Histogram[]>; enabled: boolean } {
  return {
    queryKey: [PIXELS, 'histograms', layer?.id, bands],
    queryFn: () =>
      json(api.histograms.$get({ param: { layer: layer?.id ?? '' }, query: { bands: bands.join() } })),
    enabled: layer !== undefined && bands.length > 0,
  };
}

/** The stored value of every band at a pixel. The last answer stands until the next arrives. */
export function usePixel(layer: RasterLayer, pixel: Point | null): (number | null)[] | undefined {
  const { data } = useQuery({
    queryKey: [PIXELS, 'pixel', layer.id, pixel],
    queryFn: () =>
      json(api.pixel.$get({ param: { layer: layer.id }, query: { x: `${pixel?.[0]}`, y: `${pixel?.[1]}` } })),
    enabled: pixel !== null,
    gcTime: 1000,
    placeholderData: (previous, query) => (query?.queryKey[2] === layer.id ? previous : undefined),
  });
  return data;
}
