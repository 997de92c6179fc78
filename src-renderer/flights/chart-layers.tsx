import type { Layer } from '@deck.gl/core';
import { PathLayer, PolygonLayer, ScatterplotLayer } from '@deck.gl/layers';
import { Group, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { toRgb } from '#main/shared/colour-ramps';
import type { Chart, ChartedCapture } from '#main/shared/flights/flight-map';
import type { Point, Ring } from '#main/shared/target';

/** From Okabe and Ito's palette, which people with any kind of colour blindness tell apart. */
const COLOURS = { matching: '#56b4e9', tags: '#e69f00', gap: '#cc79a7', track: '#f0e442' };

const FLAT = {
  positionFormat: 'XY',
  widthUnits: 'pixels',
  lineWidthUnits: 'pixels',
  radiusUnits: 'pixels',
} as const;

export function footprintLayer({ captures }: Chart): Layer {
  return new PathLayer<ChartedCapture>({
    ...FLAT,
    id: 'footprints',
    data: captures,
    getPath: ({ edge }) => edge,
    getColor: ({ by }) => toRgb(COLOURS[by]),
    getWidth: 1,
  });
}

export function trackLayers({ captures }: Chart): Layer[] {
  return [
    new PathLayer<Ring>({
      ...FLAT,
      id: 'track',
      data: [captures.map(({ nadir }) => nadir)],
      getPath: (path) => path,
      getColor: toRgb(COLOURS.track),
      getWidth: 1.5,
    }),
    new ScatterplotLayer<ChartedCapture>({
      ...FLAT,
      id: 'cameras',
      data: captures,
      getPosition: ({ nadir }) => nadir,
      getFillColor: ({ by }) => toRgb(COLOURS[by]),
      getRadius: captures.length > 200 ? 2.5 : 4,
      stroked: true,
    }),
  ];
}

export function gapLayer({ gaps }: Chart): Layer {
  const [red, green, blue] = toRgb(COLOURS.gap);
  return new PolygonLayer<Ring[]>({
    ...FLAT,
    id: 'gaps',
    data: gaps,
    getPolygon: (rings) => rings,
    getFillColor: [red, green, blue, 140],
    getLineColor: [red, green, blue],
    getLineWidth: 2,
  });
}

/** The spots that the analyst has clicked. */
export function spotLayer(spots: Point[]): Layer {
  return new ScatterplotLayer<Point>({
    ...FLAT,
    id: 'spots',
    data: spots,
    getPosition: (spot) => spot,
    getFillColor: [255, 255, 255],
    getRadius: 5,
    getLineWidth: 2,
    stroked: true,
  });
}

export function ChartLegend({ chart: { captures, gaps } }: { chart: Chart }): ReactElement {
  const entries = [
    { colour: COLOURS.track, label: 'Track', isShown: true },
    {
      colour: COLOURS.matching,
      label: 'Placed by matching',
      isShown: captures.some(({ by }) => by === 'matching'),
    },
    {
      colour: COLOURS.tags,
      label: 'Placed by tags alone',
      isShown: captures.some(({ by }) => by === 'tags'),
    },
    { colour: COLOURS.gap, label: 'Gap in the cover', isShown: gaps.length > 0 },
  ];
  return (
    <Stack gap={2} className="map-note">
      {entries
        .filter(({ isShown }) => isShown)
        .map(({ colour, label }) => (
          <Group key={label} gap={6} wrap="nowrap">
            <span style={{ width: 10, height: 10, borderRadius: 5, background: colour }} />
            {label}
          </Group>
        ))}
    </Stack>
  );
}
