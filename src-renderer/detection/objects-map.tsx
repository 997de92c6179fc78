import { type ReactElement, type ReactNode, useCallback, useEffect, useMemo } from 'react';
import type { ListedObject, ListedView } from '#main/shared/detection/objects';
import type { Chart } from '#main/shared/flights/flight-map';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import type { RasterLayer } from '#main/shared/raster';
import { useReceivedMarks } from '../findings/received-layers';
import type { OpenScene } from '../imagery/scenes';
import { sceneSubject } from '../map/camera';
import { CursorReadout, moveCursor } from '../map/cursor-readout';
import { usePictures } from '../map/display';
import { MapView } from '../map/map-view';
import { PictureControls } from '../map/picture-controls';
import { usePictureLayers } from '../map/picture-layers';
import { ScenePanes } from '../map/scene-map';
import { CLEARANCE, follow, type Mark, type MarkedReview, useObjectMarks } from './review/object-marks';
import { useScoreOverlay } from './score-overlay';

interface MapProps {
  review: MarkedReview;
  /** The start of the bar above the map. */
  controls: ReactNode;
}

export function FlightObjectsMap({
  review,
  controls,
  flightId,
  chart,
  mosaic,
}: MapProps & { flightId: number; chart: Chart; mosaic: RasterLayer }): ReactElement {
  const subject = `flight ${flightId}`;
  const earth = useMemo(() => georeferenceOfGrid(chart.positions), [chart]);
  const markOf = useMemo(() => {
    // A verdict makes a new object of the same views, and thousands are too slow to place again at each key.
    const known = new WeakMap<ListedView[], Mark>();
    return ({ longitude, latitude, views }: ListedObject): Mark | null => {
      if (longitude === null || latitude === null) return null;
      const radius = (CLEARANCE * (views[0].sizeM ?? 0)) / 2 / chart.gsd;
      const mark = known.get(views) ?? { at: earth.fromLonLat([longitude, latitude]), radius };
      known.set(views, mark);
      return mark;
    };
  }, [earth, chart]);
  const marks = useObjectMarks(review, { subject, size: chart }, markOf);
  const received = useReceivedMarks(flightId, earth, chart.gsd);
  const [picture] = usePictureLayers(mosaic, [usePictures(mosaic).picture]);
  // The map moves only when another object is chosen.
  useEffect(() => follow(subject, marks.current), [review.current?.id]);
  return (
    <div className="stage">
      <div className="bar">
        {controls}
        <PictureControls layer={mosaic} />
      </div>
      <MapView
        subject={subject}
        scene={{ ...chart, gsd: chart.isScaleGuessed ? null : chart.gsd }}
        panes={[
          {
            layers: [...picture.layers, ...received.layers, ...marks.layers],
            labels: [...received.labels, ...marks.labels],
          },
        ]}
        onHover={moveCursor}
        onClick={marks.onClick}
      />
      <CursorReadout layer={{ ...mosaic, transform: null }} earth={earth} />
      <div className="legend-bar">{picture.legend}</div>
    </div>
  );
}

export function SceneObjectsMap({
  review,
  controls,
  scene,
  isSearched,
}: MapProps & { scene: OpenScene; isSearched: boolean }): ReactElement {
  const { id, layer } = scene;
  const subject = sceneSubject(id);
  const markOf = useCallback(
    ({ views }: ListedObject): Mark | null => {
      const bounds = views.find(({ sceneId }) => sceneId === id)?.bounds;
      if (!bounds) return null;
      const { x, y, width, height } = bounds;
      return { at: [x + width / 2, y + height / 2], radius: (CLEARANCE * Math.max(width, height)) / 2 };
    },
    [id],
  );
  const marks = useObjectMarks(review, { subject, size: layer }, markOf);
  const [picture] = usePictureLayers(layer, [usePictures(layer).picture]);
  const overlay = useScoreOverlay(scene, isSearched);
  // The map moves only when another object or scene is chosen.
  useEffect(() => follow(subject, marks.current), [review.current?.id, subject]);
  return (
    <div className="stage">
      <div className="bar">
        {controls}
        <PictureControls layer={layer} />
      </div>
      {overlay.notes}
      <ScenePanes
        scene={scene}
        panes={[{ layers: [...picture.layers, ...overlay.layers, ...marks.layers], labels: marks.labels }]}
        onClick={marks.onClick}
      />
      <div className="legend-bar">
        {overlay.legend}
        {picture.legend}
        {overlay.controls}
      </div>
    </div>
  );
}
