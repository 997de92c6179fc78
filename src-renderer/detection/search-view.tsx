import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useDeferredValue, useEffect, useMemo } from 'react';
import type { FlightObjects } from '#main/shared/detection/objects';
import type { SceneSummary } from '#main/shared/scene';
import { FlightFindings } from '../findings/flight-findings';
import { useArrival } from '../flights/card';
import { useCurrentSceneId, useScenes } from '../imagery/scenes';
import { NoScenes } from '../imagery/with-scene';
import { Waiting, Warnings, Workspace } from '../shell/layout';
import { selectScene, stepThrough, useSelection } from '../shell/session';
import { useShortcuts } from '../shell/shortcuts';
import { ConfirmedTarget } from './confirmed-target';
import { useDetectorForm } from './detector-form';
import { DetectorSection } from './detector-settings';
import { LINGER_MS, ObjectDetails } from './review/object-details';
import { ObjectGrid } from './review/object-grid';
import { chooseView, startReview, useReview, useReviewState } from './review/use-review';
import { saveOnViews } from './review/verdicts';
import { ReviewMap } from './review-map';
import { emptyListText, SearchSummary } from './search-summary';
import { objectsQuery } from './state';

const NOTHING: FlightObjects = { objects: [], search: null };

function FlightReview({
  scenes,
  sceneId,
  toolbar,
}: {
  scenes: SceneSummary[];
  sceneId: number;
  toolbar: ReactNode;
}): ReactElement {
  const [{ flightId }] = scenes;
  const query = objectsQuery(flightId);
  const { data: { objects, search } = NOTHING, error, isPending } = useQuery(query);
  const form = useDetectorForm(flightId);
  const review = useReview({ queryKey: query.queryKey, objects, save: saveOnViews });
  const { shown, current, choose } = review;
  // The map follows a moment later, so that it never holds up the next object.
  const marked = useDeferredValue(useMemo(() => ({ shown, current, choose }), [shown, current]));
  const [view] = useDebouncedValue(review.view, LINGER_MS);
  // The scene follows the choice of a view, and may then be left.
  useEffect(() => {
    if (view && (search || useReviewState.getState().viewId !== null)) selectScene(view.sceneId);
  }, [view?.id]);

  const sceneIds = scenes.map(({ id }) => id);
  const panel = (
    <>
      <DetectorSection sceneId={sceneId} sceneIds={sceneIds} form={form} isSearched={search !== null} />
      {error && <Warnings warnings={[error.message]} />}
      <ObjectDetails review={review}>
        {review.current?.verdict === 'confirmed' && view && view.id === review.view?.id && (
          <ConfirmedTarget view={view} className={review.className} sceneIds={sceneIds} form={form} />
        )}
      </ObjectDetails>
    </>
  );
  return (
    <Workspace toolbar={toolbar} right={panel}>
      <div className="review">
        <ObjectGrid review={review} empty={isPending ? '' : emptyListText(search)}>
          {search && <SearchSummary search={search} objects={objects} />}
        </ObjectGrid>
        {isPending ? (
          <Waiting />
        ) : (
          <ReviewMap review={marked} {...{ scenes, sceneId }} isSearched={search !== null} />
        )}
      </div>
    </Workspace>
  );
}

/** The review of one flight: that of the selected scene, or else of the card that was imported last. */
export function SearchView({ controls }: { controls: ReactNode }): ReactElement {
  const { data: all } = useScenes();
  const selected = useSelection((selection) => selection.sceneId);
  const flights = [...new Map(all?.toReversed().map((scene) => [scene.flightId, scene])).values()].reverse();
  const arrivedId = useArrival().flightId;
  const first = useCurrentSceneId();
  const scene =
    all?.find(({ id }) => id === selected) ??
    all?.find(({ flightId, isPanel }) => flightId === arrivedId && !isPanel) ??
    all?.find(({ id }) => id === first) ??
    all?.at(0);
  const flight = flights.find(({ flightId }) => flightId === scene?.flightId);
  function showFlight({ id }: SceneSummary): void {
    startReview();
    selectScene(id);
  }
  useShortcuts([
    { keys: 'N', label: 'Next flight', run: () => flight && showFlight(stepThrough(flights, flight, 1)) },
  ]);
  if (!all) return <Waiting />;
  if (!scene || !flight) return <NoScenes />;

  const scenes = all.filter(({ flightId }) => flightId === flight.flightId);
  const toolbar = (
    <>
      {controls}
      <Select
        aria-label="Flight"
        w={280}
        miw={100}
        mr="auto"
        data={flights.map(({ flight: name }) => name)}
        value={flight.flight}
        onChange={(name) => showFlight(flights.find((one) => one.flight === name) ?? flight)}
      />
      <FlightFindings flight={{ id: flight.flightId, name: flight.flight }} onShow={chooseView} />
    </>
  );
  return <FlightReview key={flight.flightId} scenes={scenes} sceneId={scene.id} toolbar={toolbar} />;
}
