import type { Layer } from '@deck.gl/core';
import type { ReactElement } from 'react';
import type { OpenScene } from '../imagery/scenes';
import { sceneSubject } from './camera';
import { CursorReadout, moveCursor } from './cursor-readout';
import { usePictures } from './display';
import { type MapLabel, MapView, type MapViewProps } from './map-view';
import { useNeighbourLayers } from './neighbours';
import { belowOutline, outlineLayers } from './outline-layers';
import { usePictureLayers } from './picture-layers';
import { usePlace } from './place';

type SceneProps = { scene: OpenScene } & Omit<MapViewProps, 'subject' | 'scene' | 'onHover'>;

/** A scene's map in any panes, with the cursor's values beneath. */
export function ScenePanes({ scene, ...map }: SceneProps): ReactElement {
  const { earth, neighbours, marks } = usePlace(scene);
  const around = useNeighbourLayers(neighbours);
  const marked = marks.length
    ? outlineLayers(
        'marks',
        marks.map(({ outline }) => ({ outline, colour: '#ffffff' })),
      )
    : [];
  const named = marks.map(({ id, label, outline }) => ({
    key: `mark ${id}`,
    at: belowOutline(outline),
    content: label,
  }));
  const panes = map.panes.map((pane) => ({
    ...pane,
    layers: [...around.layers, ...pane.layers, ...marked],
    labels: [...around.labels, ...(pane.labels ?? []), ...named],
  }));
  return (
    <>
      <MapView
        {...map}
        panes={panes}
        subject={sceneSubject(scene.id)}
        scene={scene.layer}
        onHover={moveCursor}
      />
      <CursorReadout layer={scene.layer} earth={earth} />
    </>
  );
}

/** A scene's chosen picture with a screen's own layers over it. `PictureControls` goes in the toolbar. */
export function SceneMap({
  layers,
  labels,
  legends,
  ...map
}: Omit<SceneProps, 'panes'> & { layers: Layer[]; labels?: MapLabel[] }): ReactElement {
  const { layer } = map.scene;
  const [picture] = usePictureLayers(layer, [usePictures(layer).picture]);
  return (
    <ScenePanes
      {...map}
      panes={[{ layers: [...picture.layers, ...layers], labels }]}
      legends={
        <>
          {legends}
          {picture.legend}
        </>
      }
    />
  );
}
