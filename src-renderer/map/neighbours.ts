import type { Layer } from '@deck.gl/core';
import { useQueries } from '@tanstack/react-query';
import { trueColourBands } from '#main/shared/band-names';
import { automaticStretches } from '#main/shared/histogram';
import type { RasterLayer } from '#main/shared/raster';
import { histogramsQuery } from './layer-data';
import type { MapLabel } from './map-view';
import { belowOutline, outlineLayers } from './outline-layers';
import type { Neighbour } from './place';
import { rasterLayer } from './raster-layer';

const bandsOf = (layer: RasterLayer | null): number[] =>
  layer ? (trueColourBands(layer.bands) ?? [0, 0, 0]) : [];

/** Nearby scenes in true colour with their footprints, to lie under a scene's own picture. */
export function useNeighbourLayers(neighbours: Neighbour[]): { layers: Layer[]; labels: MapLabel[] } {
  const histograms = useQueries({
    queries: neighbours.map(({ layer }) => histogramsQuery(layer ?? undefined, bandsOf(layer))),
  });
  const pictures = neighbours.flatMap(({ id, layer, corners }, at) => {
    const [[x, y], right, , below] = corners;
    const { data } = histograms[at];
    if (!layer || !data) return [];
    const bands = bandsOf(layer);
    const stretches = automaticStretches(
      bands.map((band) => layer.bands[band]),
      data,
    );
    const a = (right[0] - x) / layer.width;
    const b = (right[1] - y) / layer.width;
    const c = (below[0] - x) / layer.height;
    const d = (below[1] - y) / layer.height;
    const modelMatrix = [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
    return rasterLayer(`neighbour ${id}`, layer, { kind: 'composite', bands, stretches }).clone({
      modelMatrix,
      zoomOffset: Math.round(Math.log2(Math.hypot(a, b))),
    } as never);
  });
  const footprints = neighbours.map(({ corners }) => ({
    outline: [[[...corners, corners[0]]]],
    colour: '#bbbbbb',
  }));
  return {
    layers: [...pictures, ...outlineLayers('neighbours', footprints)],
    labels: neighbours.map(({ id, name }, at) => ({
      key: `scene ${id}`,
      at: belowOutline(footprints[at].outline),
      content: name,
    })),
  };
}
