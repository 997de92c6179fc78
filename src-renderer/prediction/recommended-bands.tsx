import { PolygonLayer } from '@deck.gl/layers';
import { Button, Group, Select, Stack, Switch, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo, useState } from 'react';
import { bandLabel, findBand } from '#main/shared/band-names';
import { categoryColour, toRgb } from '#main/shared/colour-ramps';
import {
  KIND_NAMES,
  type ModelSummary,
  percent,
  type Recommendation,
  SPLIT_NAMES,
  UNFAMILIAR,
} from '#main/shared/prediction/prediction';
import type { OpenScene } from '../imagery/scenes';
import { bandKey, showPicture } from '../map/display';
import { SwatchLegend } from '../map/legends';
import { json } from '../shell/api';
import { Empty, Loaded, Section, Warnings } from '../shell/layout';
import { showScreen } from '../shell/screens';
import { type MapAddition, useAddToMap } from '../visibility/tabs';
import { predictionApi, useChoice, useModels } from './state';

const BANDS_LISTED = 10;

function cellMap(cells: Recommendation['cells'], bands: string[]): MapAddition {
  const colourOf = (band: string): string => categoryColour(bands.indexOf(band), bands.length);
  const layer = new PolygonLayer<Recommendation['cells'][number]>({
    id: 'recommended-bands',
    data: cells,
    getPolygon: ({ window: { x, y, width, height } }) => [
      [x, y],
      [x + width, y],
      [x + width, y + height],
      [x, y + height],
    ],
    getFillColor: ({ band, unfamiliar }) => [...toRgb(colourOf(band)), unfamiliar ? 35 : 90],
    getLineColor: ({ band }) => toRgb(colourOf(band)),
    lineWidthUnits: 'pixels',
  });
  const entries = bands
    .filter((band) => cells.some((cell) => cell.band === band))
    .map((band) => ({ label: bandLabel(band), colour: colourOf(band) }));
  return {
    layers: [layer],
    legend: <SwatchLegend title="Recommended band (faint where unfamiliar)" entries={entries} />,
  };
}

function BandOrder({
  scene,
  model,
  group,
}: {
  scene: OpenScene;
  model: ModelSummary;
  group: string;
}): ReactElement {
  const [isMapped, setMapped] = useState(true);
  const query = useQuery({
    queryKey: ['recommendation', model.id, scene.id, group],
    queryFn: ({ signal }) =>
      json(
        predictionApi.models[':id'].recommendation.$get(
          {
            param: { id: `${model.id}` },
            query: { scene: `${scene.id}`, group },
          },
          { init: { signal } },
        ),
      ),
  });
  const cells = query.data?.cells;
  useAddToMap(
    useMemo(() => (isMapped && cells ? cellMap(cells, model.bands) : {}), [isMapped, cells, model.bands]),
  );
  const { split, best, top1, staticTop1 } =
    model.groups.find((trained) => trained.group === group) ?? model.groups[0];
  const show = (band: string): void =>
    showPicture(bandKey(scene.layer.bands[findBand(scene.layer.bands, band)].name));
  return (
    <Loaded query={query}>
      {({ bands, searchBands, kind, unfamiliar }) => (
        <Stack gap="xs">
          <Warnings warnings={unfamiliar ? [UNFAMILIAR] : []} />
          <div>
            {bands.slice(0, BANDS_LISTED).map((band, place) => (
              <UnstyledButton
                key={band}
                className="row"
                fw={place === 0 ? 650 : undefined}
                onClick={() => show(band)}
              >
                {place + 1}. {bandLabel(band)}
              </UnstyledButton>
            ))}
          </div>
          <Text size="xs">To search together: {searchBands.map(bandLabel).join(', ')}.</Text>
          <Switch
            label="Map the band for each cell"
            checked={isMapped}
            onChange={(event) => setMapped(event.target.checked)}
          />
          <Text size="xs" c="dimmed">
            {KIND_NAMES[kind]}.
            {kind === best &&
              ` ${SPLIT_NAMES[split]}: its first band was the best ${percent(top1)} of the time, and the static order’s ${percent(staticTop1)}.`}
          </Text>
        </Stack>
      )}
    </Loaded>
  );
}

export function RecommendedBands({ scene }: { scene: OpenScene }): ReactElement {
  const { models, model, group } = useModels();
  if (!model) {
    return (
      <Empty title="No model yet" next="Train or import a model, and it will say which band to look in.">
        <Button onClick={() => showScreen('prediction')}>Go to Training</Button>
      </Empty>
    );
  }
  return (
    <Section
      title="Recommended bands"
      hint="Predicted from the scene’s pixels alone. Its labels are not used."
    >
      <Group grow mb="xs" gap="xs">
        <Select
          label="Model"
          data={models.map(({ id, name }) => ({ value: `${id}`, label: name }))}
          value={`${model.id}`}
          onChange={(id) => id && useChoice.setState({ modelId: Number(id) })}
        />
        <Select
          label="Target group"
          data={model.groups.map((trained) => trained.group)}
          value={group}
          onChange={(chosen) => chosen && useChoice.setState({ group: chosen })}
        />
      </Group>
      <BandOrder scene={scene} model={model} group={group} />
    </Section>
  );
}
