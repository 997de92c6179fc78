import { Button, Checkbox, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Flight } from '#main/shared/flights/flight';
import type { Chart } from '#main/shared/flights/flight-map';
import { georeferenceOfGrid } from '#main/shared/position-grid';
import type { Point } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import { PictureControls } from '../map/picture-controls';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section, Waiting, Warnings, Workspace } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { edit } from '../shell/undo';
import { ViewSwitch } from '../shell/view-switch';
import { REDRAW_MS } from './card';
import { ChartMap } from './chart-map';
import { Cover } from './cover';
import { FlightNotesPanel } from './flight-notes';
import { FlightScenes } from './flight-scenes';
import { MosaicActions } from './mosaic-actions';
import type { NextStep } from './next-step';
import { SpotViews } from './spot-views';
import { flightMapQuery, flightsApi } from './state';
import { UnderlayPanel } from './underlay';

const VIEWS = ['Map', 'Scenes'] as const;

/** The footprints of a card that is still being read. */
export function ArrivingCard({ chart, list }: { chart: Chart; list?: ReactNode }): ReactElement {
  const job = useRunningJob('import');
  const details = (
    <Section title="Reading the card">
      <Text fz={13} mb="xs">
        {counted(chart.captures.length, 'capture')}, where their tags put them. The mosaic follows.
      </Text>
      {job && <JobProgress job={job} />}
    </Section>
  );
  return (
    <Workspace left={list} right={details}>
      <ChartMap subject="arriving card" chart={chart} />
    </Workspace>
  );
}

/** One flight: its map where it has placed captures, its scenes, and its notes. `list` is that of all flights. */
export function FlightStage({
  flight,
  list,
  next,
}: {
  flight: Flight;
  list: ReactNode;
  next: NextStep | undefined;
}): ReactElement {
  const param = { id: `${flight.id}` };
  const isChanging = [useRunningJob('import'), useRunningJob('place-flight')].some(Boolean);
  const {
    data: map,
    error,
    isPending,
  } = useQuery({
    ...flightMapQuery(flight.id),
    refetchInterval: isChanging ? REDRAW_MS : false,
  });
  const [view, setView] = useState<(typeof VIEWS)[number]>('Map');
  const [showsFootprints, setShowsFootprints] = useState(false);
  const [underlayId, setUnderlayId] = useState<number | null>(null);
  /** In longitude and latitude, since the chart's grid changes with the flight. */
  const [spot, setSpot] = useState<Point | null>(null);
  const [moving, setMoving] = useState<Point[] | null>(null);
  function stop(): void {
    setMoving(null);
    setSpot(null);
  }
  useShortcuts([
    { keys: 'Escape', label: 'Forget the clicked spots', run: stop },
    { keys: 'f', label: 'Show or hide the footprints', run: () => setShowsFootprints(!showsFootprints) },
  ]);

  const chart = view === 'Map' ? map?.chart : null;
  const earth = chart && georeferenceOfGrid(chart.positions);
  const underlay = map?.underlays.find(({ id }) => id === underlayId);
  function click(point: Point): void {
    const lonLat = earth?.toLonLat(point);
    if (!lonLat) return;
    if (!moving) setSpot(lonLat);
    else if (moving.length < 3) setMoving([...moving, lonLat]);
    else {
      const [a, b, c] = moving;
      stop();
      void edit(() =>
        flightsApi[':id'].move.$post({
          param,
          json: {
            move: [
              { from: a, to: b },
              { from: c, to: lonLat },
            ],
          },
        }),
      );
    }
  }

  const toolbar = map?.chart && (
    <>
      <ViewSwitch views={VIEWS} view={view} onChange={(chosen) => setView(chosen)} />
      {chart && map.mosaic && (
        <>
          <PictureControls layer={map.mosaic} />
          <Checkbox
            label="Footprints"
            checked={showsFootprints}
            onChange={({ target }) => setShowsFootprints(target.checked)}
          />
          {!map.isDraft && <MosaicActions flight={flight} />}
        </>
      )}
    </>
  );
  const details = (
    <>
      {next && next.kind !== 'date' && (
        <div className="section">
          <Button fullWidth size="sm" disabled={map?.isDraft} onClick={next.take}>
            {next.label}
          </Button>
        </div>
      )}
      {error && <Warnings warnings={[error.message]} />}
      {map && (map.chart || map.isUnplaced || map.leftOut.length > 0) && (
        <Cover flightId={flight.id} map={map} />
      )}
      {chart && spot && !moving && <SpotViews flightId={flight.id} lonLat={spot} />}
      {chart && map && (
        <UnderlayPanel
          underlays={map.underlays}
          chosen={underlay}
          onChoose={(id) => {
            setUnderlayId(id);
            setMoving(null);
          }}
          clicked={moving?.length ?? null}
          onMove={map.mosaic && !map.isDraft ? (isMoving) => setMoving(isMoving ? [] : null) : undefined}
        />
      )}
      <FlightNotesPanel flight={flight} />
    </>
  );
  return (
    <Workspace left={list} toolbar={toolbar} right={details}>
      {isPending && <Waiting />}
      {!isPending && !chart && <FlightScenes flight={flight} />}
      {chart && earth && (
        <ChartMap
          subject={`flight ${flight.id}`}
          chart={chart}
          mosaic={map?.mosaic}
          underlay={underlay}
          only={moving ? (moving.length % 2 ? 'underlay' : 'mosaic') : undefined}
          showsFootprints={showsFootprints || !map?.mosaic}
          spots={(moving ?? (spot ? [spot] : [])).map(earth.fromLonLat)}
          onClick={click}
        />
      )}
    </Workspace>
  );
}
