import { Text } from '@mantine/core';
import { useThrottledValue } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { physicalValue, unitSymbol } from '#main/shared/band';
import { labelOfBand } from '#main/shared/band-names';
import type { Georeference } from '#main/shared/georeference';
import type { RasterLayer } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { significant } from '#main/shared/wording';
import type { Store } from '../shell/session';
import { usePictures } from './display';
import { usePixel } from './layer-data';
import { positionsOf } from './place';

/** Kept apart from the map, so that moving the mouse redraws only what shows it. */
export const useCursor: Store<{ point: Point | null }> = create(() => ({ point: null as Point | null }));

export function moveCursor(point: Point | null): void {
  useCursor.setState({ point });
}

/** With more bands than this, only those on screen are listed. */
const BANDS_LISTED = 8;

const describeLength = (metres: number): string =>
  metres < 1 ? `${significant(100 * metres)} cm` : `${significant(metres)} m`;

/** The line under the map: where the cursor is, and the values there. */
export function CursorReadout({
  layer,
  earth,
}: {
  layer: RasterLayer;
  earth: Georeference | null;
}): ReactElement {
  const point = useThrottledValue(
    useCursor((cursor) => cursor.point),
    40,
  );
  const isInside =
    point && point[0] >= 0 && point[1] >= 0 && point[0] < layer.width && point[1] < layer.height;
  const pixel: Point | null = isInside ? [Math.floor(point[0]), Math.floor(point[1])] : null;
  const values = usePixel(layer, pixel);
  const { picture } = usePictures(layer);
  const isFew = layer.bands.filter((band) => band.role === 'measurement').length <= BANDS_LISTED;
  const listed = [...layer.bands.entries()].filter(
    ([index, { role }]) =>
      role !== 'colour' && (picture.bands.includes(index) || (isFew && role === 'measurement')),
  );
  return (
    <div className="status-bar" data-testid="cursor-readout" data-placed={earth ? true : undefined}>
      <Text inherit c="dimmed">
        {pixel
          ? `x ${pixel[0]}, y ${pixel[1]}`
          : `${layer.width} × ${layer.height} px${layer.gsd ? ` at ${describeLength(layer.gsd)}` : ''}`}
      </Text>
      {point &&
        pixel &&
        positionsOf(layer, earth, point).map((position) => <span key={position}>{position}</span>)}
      {pixel &&
        values &&
        listed.map(([index, band]) => (
          <span key={band.name}>
            <Text span inherit c="dimmed">
              {labelOfBand(band)}
            </Text>{' '}
            {values[index] === null
              ? 'no data'
              : `${significant(physicalValue(band, values[index]), 4)} ${unitSymbol(band)}`}
          </span>
        ))}
    </div>
  );
}
