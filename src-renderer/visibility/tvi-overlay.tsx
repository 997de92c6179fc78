import type { Layer } from '@deck.gl/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { ValueRange } from '#main/shared/band';
import { labelAmong } from '#main/shared/band-names';
import { categoryColour } from '#main/shared/colour-ramps';
import type { OpenScene } from '../imagery/scenes';
import { histogramsQuery } from '../map/layer-data';
import { RampLegend, SwatchLegend } from '../map/legends';
import { rasterLayer } from '../map/raster-layer';
import { json } from '../shell/api';
import { useReview, visibilityApi } from './state';

interface TviOverlay {
  /** Over a picture of one band, that band's TVI; over any other, the best band's. */
  layersFor(bandName: string | undefined): Layer[];
  legendFor(bandName: string | undefined): ReactElement | null;
}

const NONE: TviOverlay = { layersFor: () => [], legendFor: () => null };
const LEGEND_ENTRIES = 8;

export function useTviOverlay(scene: OpenScene): TviOverlay {
  const { overlay, opacity, side } = useReview();
  const { data: map } = useQuery({
    queryKey: ['tvi-map', scene.id, side],
    queryFn: () =>
      json(
        visibilityApi.scenes[':id'].map.$get({ param: { id: `${scene.id}` }, query: { side: `${side}` } }),
      ),
    enabled: overlay !== 'off',
  });
  const names = map?.bands.slice(0, -2).map(({ name }) => name) ?? [];
  const bestBand = names.length;
  const bestTvi = names.length + 1;
  const { data: histograms } = useQuery(histogramsQuery(overlay === 'off' ? undefined : map, [bestTvi]));
  if (overlay === 'off' || !map || !histograms) return NONE;

  // One scale for all bands, so that they can be compared by eye.
  const range: ValueRange = [0, histograms[0].extent[1]];
  if (overlay === 'best') {
    const colours = names.map((_, band) => categoryColour(band, names.length));
    const every = Math.ceil(names.length / LEGEND_ENTRIES / 1.5);
    const entries = names
      .map((name, band) => ({ label: labelAmong(scene.layer.bands, name), colour: colours[band] }))
      .filter((_, band) => band % every === 0);
    return {
      layersFor: () => [
        rasterLayer(
          'tvi',
          map,
          { kind: 'classes', bands: [bestBand, bestTvi], stretches: [[0, range[1] / 4]], colours },
          { opacity },
        ),
      ],
      legendFor: () => <SwatchLegend title="Best band (clear where TVI is low)" entries={entries} />,
    };
  }
  const bandFor = (name: string | undefined): number =>
    name && names.includes(name) ? names.indexOf(name) : bestTvi;
  return {
    layersFor: (name) => [
      rasterLayer(
        'tvi',
        map,
        { kind: 'ramp', bands: [bandFor(name)], stretches: [range], ramp: 'inferno', fade: true },
        { opacity },
      ),
    ],
    legendFor: (name) => (
      <RampLegend
        title={`TVI map${name ? `, ${bandFor(name) === bestTvi ? 'best band' : labelAmong(scene.layer.bands, name)}` : ''}`}
        ramp="inferno"
        range={range}
        clipped="high"
      />
    ),
  };
}
