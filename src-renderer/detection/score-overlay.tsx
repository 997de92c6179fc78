import type { Layer } from '@deck.gl/core';
import { Group, Slider, Switch, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { DETECTORS, LIVE_AT_ANY_ZOOM } from '#main/shared/detection/detection';
import { areaOf } from '#main/shared/window';
import { significant } from '#main/shared/wording';
import type { OpenScene } from '../imagery/scenes';
import { RampLegend } from '../map/legends';
import { rasterLayer } from '../map/raster-layer';
import { json, PIXELS } from '../shell/api';
import { useJobs } from '../shell/jobs';
import { Warnings } from '../shell/layout';
import { useShortcuts } from '../shell/shortcuts';
import { inUse, isComplete, useDetectorForm } from './detector-form';
import { detectionApi, useDetect } from './state';

interface ScoreOverlay {
  layers: Layer[];
  legend: ReactNode;
  controls: ReactNode;
  notes: ReactNode;
}

/** The detector's scores on whatever part of the scene is in view, above a threshold that the user drags. */
export function useScoreOverlay(scene: OpenScene, isSearched: boolean): ScoreOverlay {
  const settings = inUse(useDetectorForm(scene.flightId).settings);
  const showScores = useDetect((state) => state.showScores) ?? !isSearched;
  const isLarge = areaOf(scene.layer) > LIVE_AT_ANY_ZOOM;
  // A search of a large scene keeps its scores, which then replace the preview.
  const lastSearch = useJobs().find(({ kind, state }) => isLarge && kind === 'detect' && state !== 'running');
  const { data, error } = useQuery({
    queryKey: [PIXELS, 'scores', scene.layer.id, settings, lastSearch?.id],
    queryFn: ({ signal }) =>
      json(
        detectionApi.scenes[':id'].scores.$post(
          { param: { id: `${scene.id}` }, json: settings },
          { init: { signal } },
        ),
      ),
    enabled: showScores && isComplete(settings),
  });
  const [dragged, setDragged] = useState<Record<string, number>>({});
  const toggle = (): void => useDetect.setState({ showScores: !showScores });
  useShortcuts([{ keys: 'O', label: 'Scores on or off', run: toggle }]);

  const shown = showScores ? data : undefined;
  const { low, high, threshold: usual } = shown?.range ?? { low: 0, high: 1, threshold: 0 };
  const threshold = dragged[shown?.layer.id ?? ''] ?? usual;
  const notes = [
    settings.advice && shown?.bands ? `Recommended here: ${shown.bands.map(bandLabel).join(', ')}.` : [],
    shown && !shown.isWhole ? 'Zoom in to preview the scores.' : [],
  ].flat();
  return {
    layers: shown
      ? [
          rasterLayer(
            'scores',
            shown.layer,
            { kind: 'ramp', bands: [0], stretches: [[low, high]], ramp: 'inferno', threshold },
            { opacity: 0.75 },
          ),
        ]
      : [],
    legend: shown && (
      <RampLegend
        title={`${DETECTORS[settings.method === 'learned' ? 'default' : settings.method]} score, from ${significant(threshold)}`}
        ramp="inferno"
        range={[low, high]}
        clipped="high"
      />
    ),
    notes: (
      <>
        {notes.map((note) => (
          <Text key={note} size="xs" c="dimmed" px="sm" py={6}>
            {note}
          </Text>
        ))}
        <Warnings warnings={error && showScores ? [error.message] : (shown?.warnings ?? [])} />
      </>
    ),
    controls: (
      <Group gap={10} wrap="nowrap" ml="auto">
        <Switch label="Scores" checked={showScores} onChange={toggle} />
        <Slider
          w={110}
          thumbLabel="Threshold"
          disabled={!shown}
          min={low}
          max={high}
          step={(high - low) / 200}
          precision={10}
          label={null}
          value={threshold}
          onChange={(value) => shown && setDragged({ [shown.layer.id]: value })}
        />
      </Group>
    ),
  };
}
