import { Select } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { memo, type ReactElement } from 'react';
import type { SceneSummary } from '#main/shared/scene';
import { flightMapQuery } from '../flights/state';
import { sceneQuery, shortName } from '../imagery/scenes';
import { Empty, Waiting } from '../shell/layout';
import { selectScene, stepThrough } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { ViewSwitch } from '../shell/view-switch';
import { FlightObjectsMap, SceneObjectsMap } from './objects-map';
import type { MarkedReview } from './review/object-marks';
import { useDetect } from './state';

const MAPS = ['Flight', 'Scene'] as const;

/** The flight's mosaic where it has one, or the scene of the chosen view. */
export const ReviewMap = memo(function ReviewMap({
  review,
  scenes,
  sceneId,
  isSearched,
}: {
  review: MarkedReview;
  scenes: SceneSummary[];
  sceneId: number;
  isSearched: boolean;
}): ReactElement {
  const [{ flightId }] = scenes;
  const { data: map, isPending } = useQuery(flightMapQuery(flightId));
  const chosen = useDetect((state) => state.map);
  const showsFlight = chosen === 'Flight' && Boolean(map?.mosaic);
  const { data: scene, error } = useQuery({
    ...sceneQuery(sceneId),
    enabled: !showsFlight,
    placeholderData: keepPreviousData,
  });
  const step = (steps: number) => (): void => {
    useDetect.setState({ map: 'Scene' });
    selectScene(
      stepThrough(
        scenes,
        scenes.find(({ id }) => id === sceneId),
        steps,
      ).id,
    );
  };
  useShortcuts([
    {
      keys: 'M',
      label: 'The flight’s map or the scene',
      run: () => useDetect.setState({ map: stepThrough([...MAPS], chosen, 1) }),
    },
    { keys: 'PageDown', label: 'Next scene', run: step(1) },
    { keys: 'PageUp', label: 'Previous scene', run: step(-1) },
  ]);
  const controls = (
    <>
      {map?.mosaic && (
        <ViewSwitch views={MAPS} view={chosen} onChange={(name) => useDetect.setState({ map: name })} />
      )}
      {!showsFlight && scenes.length > 1 && (
        <Select
          aria-label="Scene"
          w={220}
          miw={60}
          comboboxProps={{ width: 280, position: 'bottom-start' }}
          data={scenes.map(({ id, name }) => ({ value: `${id}`, label: shortName(name) }))}
          value={`${sceneId}`}
          onChange={(id) => id && selectScene(Number(id))}
        />
      )}
    </>
  );
  if (showsFlight && map?.chart && map.mosaic)
    return <FlightObjectsMap {...{ review, controls, flightId }} chart={map.chart} mosaic={map.mosaic} />;
  if (error)
    return (
      <Empty title="This scene cannot be opened" next={`${error.message} Review offers to find its files.`} />
    );
  if (isPending || !scene) return <Waiting />;
  return <SceneObjectsMap {...{ review, controls, scene, isSearched }} />;
});
