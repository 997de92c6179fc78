import type { Layer } from '@deck.gl/core';
import { type ReactElement, useMemo } from 'react';
import type { Chart, Underlay } from '#main/shared/flights/flight-map';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import type { RasterLayer } from '#main/shared/raster';
import type { Point } from '#main/shared/target';
import { CursorReadout, moveCursor } from '../map/cursor-readout';
import { usePictures } from '../map/display';
import { MapView } from '../map/map-view';
import { useNeighbourLayers } from '../map/neighbours';
import { usePictureLayers } from '../map/picture-layers';
import { ChartLegend, footprintLayer, gapLayer, spotLayer, trackLayers } from './chart-layers';

export interface ChartMapProps {
  subject: string;
  chart: Chart;
  mosaic?: RasterLayer | null;
  underlay?: Underlay;
  /** Which of the two pictures is seen. By default the mosaic lies on the underlay. */
  only?: 'mosaic' | 'underlay';
  showsFootprints?: boolean;
  spots?: Point[];
  onClick?(point: Point): void;
}

function Overlaid({
  picture,
  legend,
  ...props
}: ChartMapProps & { picture: Layer[]; legend?: ReactElement | null }): ReactElement {
  const { subject, chart, underlay, only, showsFootprints = true, spots = [], onClick } = props;
  const under = useNeighbourLayers(underlay && only !== 'mosaic' ? [underlay] : []);
  const drawn = useMemo(
    () => [gapLayer(chart), ...(showsFootprints ? [footprintLayer(chart)] : []), ...trackLayers(chart)],
    [chart, showsFootprints],
  );
  return (
    <MapView
      subject={subject}
      scene={{ ...chart, gsd: chart.isScaleGuessed ? null : chart.gsd }}
      panes={[
        {
          layers: [
            ...under.layers,
            ...(only === 'underlay' ? [] : picture),
            ...(only ? [] : drawn),
            spotLayer(spots),
          ],
        },
      ]}
      legends={
        !only && (
          <>
            <ChartLegend chart={chart} />
            {legend}
          </>
        )
      }
      onHover={moveCursor}
      onClick={onClick}
    />
  );
}

function WithMosaic(props: ChartMapProps & { mosaic: RasterLayer }): ReactElement {
  const { mosaic, chart } = props;
  const earth = useMemo(() => georeferenceOfGrid(chart.positions), [chart]);
  const [{ layers, legend }] = usePictureLayers(mosaic, [usePictures(mosaic).picture]);
  return (
    <>
      <Overlaid {...props} picture={layers} legend={legend} />
      {/* Without easting and northing it keeps to one line, and the map does not shift under a careful click. */}
      <CursorReadout layer={{ ...mosaic, transform: null }} earth={earth} />
    </>
  );
}

/** A flight from above: its mosaic once there is one, with the track, the footprints and the gaps. */
export function ChartMap(props: ChartMapProps): ReactElement {
  return props.mosaic ? (
    <WithMosaic {...props} mosaic={props.mosaic} />
  ) : (
    <Overlaid {...props} picture={[]} />
  );
}
