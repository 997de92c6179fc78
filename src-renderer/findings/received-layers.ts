import type { Layer } from '@deck.gl/core';
import { ScatterplotLayer } from '@deck.gl/layers';
import { useMemo } from 'react';
import type { Georeference } from '#main/shared/georeference';
import type { MapLabel } from '../map/map-view';
import { useMerged } from './merge-dialog';

const COLOUR: [number, number, number] = [86, 180, 233];

/** What only another station has found, as the circles of its errors on a flight's map. `gsd` is the map's, m. */
export function useReceivedMarks(
  flightId: number,
  earth: Georeference,
  gsd: number,
): { layers: Layer[]; labels: MapLabel[] } {
  const merged = useMerged(flightId);
  return useMemo(() => {
    const marks = merged.flatMap(({ id, standing, theirs: { position, author, className } }) => {
      if (standing !== 'new' || !position) return [];
      const at = earth.fromLonLat([position.longitude, position.latitude]);
      return {
        key: `received ${id}`,
        at,
        radius: position.errorM / gsd,
        content: `${author}: ${className ?? 'object'}`,
      };
    });
    const layer = new ScatterplotLayer<(typeof marks)[number]>({
      id: 'received findings',
      data: marks,
      stroked: true,
      lineWidthUnits: 'pixels',
      radiusMinPixels: 7,
      getPosition: ({ at }) => at,
      getRadius: ({ radius }) => radius,
      getFillColor: [...COLOUR, 50],
      getLineColor: COLOUR,
    });
    return { layers: [layer], labels: marks };
  }, [merged, earth, gsd]);
}
