import type { Layer } from '@deck.gl/core';
import { type ReactElement, useRef } from 'react';
import { physicalValue, unitSymbol } from '#main/shared/band';
import { labelOfBand } from '#main/shared/band-names';
import type { RasterStyle } from '#main/shared/paint';
import type { RasterLayer } from '#main/shared/raster';
import { type ShownPicture, useStyles } from './display';
import { RampLegend } from './legends';
import { rasterLayer } from './raster-layer';

export interface PictureLayer {
  /** Empty until the first picture is ready. */
  layers: Layer[];
  legend: ReactElement | null;
}

function legendOf(layer: RasterLayer, style: RasterStyle): ReactElement | null {
  if (style.kind !== 'ramp') return null;
  const band = layer.bands[style.bands[0]];
  const unit =
    unitSymbol(band) || (band.role === 'derived' ? '' : band.unit === 'count' ? 'counts' : band.unit);
  const [low, high] = style.stretches[0].map((stored) => physicalValue(band, stored));
  return (
    <RampLegend
      title={[labelOfBand(band), unit].filter(Boolean).join(', ')}
      ramp={style.ramp}
      range={[low, high]}
      clipped="both"
    />
  );
}

/** The map layer and legend of each picture. While one is on its way, the one before it stays. */
export function usePictureLayers(layer: RasterLayer, pictures: ShownPicture[]): PictureLayer[] {
  const shown = useRef<({ layer: RasterLayer; style: RasterStyle } | undefined)[]>([]);
  shown.current = useStyles(layer, pictures).map((style, index) =>
    style ? { layer, style } : shown.current[index],
  );
  return shown.current.map((ready) => ({
    layers: ready ? [rasterLayer('picture', ready.layer, ready.style)] : [],
    legend: ready ? legendOf(ready.layer, ready.style) : null,
  }));
}
