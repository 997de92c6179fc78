import type { Layer } from '@deck.gl/core';
import type { ReactNode } from 'react';
import type { LandClass } from '#main/shared/classification/classification';
import type { RasterLayer } from '#main/shared/raster';
import { RampLegend, SwatchLegend } from '../map/legends';
import { rasterLayer } from '../map/raster-layer';
import { type ClassMap, type Preview, useClassify } from './state';

interface Overlay {
  layers: Layer[];
  legend: ReactNode;
}

const RIGHT = '#56b4e9';
const WRONG = '#ff2fa0';
const NOTHING: Overlay = { layers: [], legend: null };

function coloured(layer: RasterLayer, colours: (string | null)[], opacity: number): Layer[] {
  return [
    rasterLayer('classes', layer, { kind: 'classes', bands: [0], stretches: [], colours }, { opacity }),
  ];
}

function swatches(title: string, classes: LandClass[]): ReactNode {
  return (
    <SwatchLegend
      title={title}
      entries={classes.slice(0, 24).map(({ name, colour }) => ({ label: name, colour }))}
    />
  );
}

/** The cross-classification map, or one cell of it. */
function errors(
  { accuracy: { classNames }, layer }: NonNullable<Preview['test']>,
  cell: number | null,
): Overlay {
  const columns = classNames.length + 1;
  const colourOf = (at: number): string => (Math.floor(at / columns) === at % columns ? RIGHT : WRONG);
  const colours = Array.from({ length: classNames.length * columns }, (_, at) =>
    cell === null || cell === at ? colourOf(at) : null,
  );
  const entries =
    cell === null
      ? [
          { label: 'Right', colour: RIGHT },
          { label: 'Wrong', colour: WRONG },
        ]
      : [
          {
            label: `${classNames[Math.floor(cell / columns)]}, mapped as ${classNames[cell % columns] ?? 'unclassified'}`,
            colour: colourOf(cell),
          },
        ];
  return {
    layers: coloured(layer, colours, 1),
    legend: <SwatchLegend title="Tested pixels" entries={entries} />,
  };
}

/** The finished map while it is still what the recipe gives, and otherwise the live preview of what is in view. */
export function useClassOverlay(preview: Preview | undefined, map: ClassMap | undefined): Overlay {
  const { overlay, cell } = useClassify();
  if (overlay === 'None' || !preview) return NOTHING;
  if (overlay === 'Errors') return preview.test ? errors(preview.test, cell) : NOTHING;
  if (overlay === 'Confidence') {
    return {
      layers: [
        rasterLayer(
          'confidence',
          preview.layer,
          { kind: 'ramp', bands: [1], stretches: [[0, 1]], ramp: 'viridis' },
          { opacity: 0.85 },
        ),
      ],
      legend: <RampLegend title="Confidence" ramp="viridis" range={[0, 1]} clipped="neither" />,
    };
  }
  const { classes } = preview;
  if (map?.inputs !== preview.inputs) {
    return {
      layers: coloured(
        preview.layer,
        classes.map(({ colour }) => colour),
        0.6,
      ),
      legend: swatches('Preview', classes),
    };
  }
  const byCode: string[] = [];
  for (const { code, colour } of map.areas) byCode[code] = colour;
  return { layers: coloured(map.layer, byCode, 0.6), legend: swatches('Class map', classes) };
}
