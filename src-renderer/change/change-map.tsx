import type { Layer } from '@deck.gl/core';
import { Select } from '@mantine/core';
import { type ReactElement, useEffect, useMemo } from 'react';
import {
  type ChangeMap,
  DATES,
  type DateName,
  type Dates,
  SCORE_BANDS,
  WIDE,
} from '#main/shared/change/change';
import type { ListedObject } from '#main/shared/detection/objects';
import { boundsOf } from '#main/shared/outline';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import type { RasterLayer } from '#main/shared/raster';
import { CLEARANCE, follow, type Mark, useObjectMarks } from '../detection/review/object-marks';
import type { Review } from '../detection/review/use-review';
import { useCameras } from '../map/camera';
import { CursorReadout, moveCursor } from '../map/cursor-readout';
import { picturesOf, type ShownPicture, useDisplay, usePictures } from '../map/display';
import { RampLegend, SwatchLegend } from '../map/legends';
import { MapView, type Pane } from '../map/map-view';
import { PictureControls } from '../map/picture-controls';
import { usePictureLayers } from '../map/picture-layers';
import { rasterLayer } from '../map/raster-layer';
import { useFlicker } from '../map/use-flicker';
import { choicesOf } from '../shell/choices';
import { stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { ViewSwitch } from '../shell/view-switch';
import { LAYOUTS, OVERLAYS, useChange } from './state';

type Overlay = keyof typeof OVERLAYS;

const TITLES = { before: 'Before', after: 'After' };
/** Doublings of the zoom from which things are looked at, and no longer looked for. */
const CLOSE = 1.5;
const NOT_COMPARED = '#7a7f9a';
/** Where each overlay starts to show, and where it is at its brightest. The classical methods' χ² has the square of these. */
const RANGES = { object: [1.5, 6], difference: [3, 12] };

function markOf({ change }: ListedObject): Mark | null {
  if (!change) return null;
  const { x, y, outline } = change.place;
  const { width, height } = boundsOf(outline);
  return { at: [x, y], radius: (CLEARANCE * Math.max(width, height)) / 2 };
}

function overlayOf(
  { scores, wideScores }: ChangeMap,
  overlay: Overlay,
  isSquared: boolean,
): { layers: Layer[]; legend: ReactElement | null } {
  const seenOnce = rasterLayer(
    'not compared',
    scores,
    {
      kind: 'classes',
      bands: [SCORE_BANDS.seenOnce],
      stretches: [],
      colours: [null, NOT_COMPARED, NOT_COMPARED],
    },
    { opacity: 0.7 },
  );
  if (overlay === 'none') return { layers: [seenOnce], legend: null };
  const isChiSquared = isSquared && overlay === 'difference';
  const [low, high] = RANGES[overlay].map((value) => (isChiSquared ? value ** 2 : value));
  const title =
    overlay === 'object' ? 'Score' : isChiSquared ? 'Difference, χ²' : 'Difference, in deviations';
  const scored = (id: string, layer: RasterLayer, threshold: number): Layer =>
    rasterLayer(
      id,
      layer,
      {
        kind: 'ramp',
        bands: [SCORE_BANDS[overlay]],
        stretches: [[low, high]],
        ramp: 'inferno',
        threshold,
        fade: true,
      },
      { opacity: 0.7 },
    );
  const wide = overlay === 'object' ? [scored('wide scores', wideScores, WIDE.floor)] : [];
  return {
    layers: [seenOnce, ...wide, scored('scores', scores, low)],
    legend: <RampLegend title={title} ramp="inferno" range={[low, high]} clipped="high" />,
  };
}

/** The second date's picture of the same name, or else its first. */
function useCounterpart(layer: RasterLayer, { key }: ShownPicture): ShownPicture {
  const pictures = picturesOf(layer.bands, useDisplay().custom);
  return pictures.find((picture) => picture.key === key) ?? pictures[0];
}

interface ChangeMapProps {
  map: ChangeMap;
  review: Review;
  names: Dates<string>;
  /** Maps of one subject share a camera. */
  subject: string;
  isClassical: boolean;
}

export function DatesMap({ map, review, names, subject, isClassical }: ChangeMapProps): ReactElement {
  const { layout, overlay: chosen } = useChange();
  const isClose = useCameras((cameras) => (cameras[subject]?.magnification ?? 0) > CLOSE);
  const overlay = chosen ?? (isClose ? 'none' : 'object');
  const { picture } = usePictures(map.before);
  const shown = { before: picture, after: useCounterpart(map.after, picture) };
  const [before] = usePictureLayers(map.before, [shown.before]);
  const [after] = usePictureLayers(map.after, [shown.after]);
  const flickered = useFlicker(layout === 'Flicker') ? 'after' : 'before';
  const marks = useObjectMarks(review, { subject, size: map.before }, markOf);
  const earth = useMemo(() => map.positions && georeferenceOfGrid(map.positions), [map]);
  // The map moves only when another change is chosen.
  useEffect(() => follow(subject, marks.current), [review.current?.id]);
  useShortcuts([
    {
      keys: 'M',
      label: 'Swipe, flicker or side by side',
      run: () => useChange.setState({ layout: stepThrough([...LAYOUTS], layout, 1) }),
    },
    {
      keys: 'O',
      label: 'Next overlay',
      run: () => useChange.setState({ overlay: stepThrough(Object.keys(OVERLAYS) as Overlay[], overlay, 1) }),
    },
  ]);

  const { layers, legend } = overlayOf(map, overlay, isClassical);
  function paneOf(date: DateName): Pane {
    // While they flicker both stay loaded, so that neither has to be painted again.
    const pictures = (layout === 'Flicker' ? DATES : [date]).flatMap((own) =>
      ({ before, after })[own].layers.map((layer) =>
        layer.clone({ id: `${own} ${layer.id}`, opacity: Number(own === date) }),
      ),
    );
    const band = shown.after.key === shown.before.key ? '' : `, ${shown[date].label}`;
    return {
      title: `${TITLES[date]}: ${names[date]}${band}`,
      layers: [...pictures, ...layers, ...marks.layers],
      labels: marks.labels,
    };
  }
  return (
    <div className="stage">
      <div className="bar">
        <ViewSwitch views={LAYOUTS} view={layout} onChange={(name) => useChange.setState({ layout: name })} />
        <PictureControls layer={map.before} />
      </div>
      <MapView
        subject={subject}
        scene={map.before}
        panes={layout === 'Flicker' ? [paneOf(flickered)] : DATES.map(paneOf)}
        swipe={layout === 'Swipe'}
        onHover={moveCursor}
        onClick={marks.onClick}
      />
      <CursorReadout layer={map.before} earth={earth} />
      <div className="legend-bar">
        <Select
          aria-label="Overlay"
          w={132}
          data={choicesOf(OVERLAYS)}
          value={overlay}
          onChange={(value) => value && useChange.setState({ overlay: value as Overlay })}
        />
        {legend}
        <SwatchLegend
          title="Not compared"
          entries={[{ label: 'Seen on one date only', colour: NOT_COMPARED }]}
        />
        {before.legend}
      </div>
    </div>
  );
}
