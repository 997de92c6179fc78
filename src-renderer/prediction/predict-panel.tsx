import { Code, Select, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo, useState } from 'react';
import { INDEX_NAMES, type OptimisedIndex } from '#main/shared/prediction/prediction';
import type { OpenScene } from '../imagery/scenes';
import { histogramsQuery } from '../map/layer-data';
import { RampLegend } from '../map/legends';
import { rasterLayer } from '../map/raster-layer';
import { json } from '../shell/api';
import { Loaded, Section } from '../shell/layout';
import { type MapAddition, useAddToMap } from '../visibility/tabs';
import { RecommendedBands } from './recommended-bands';
import { INDEX_KINDS, indexApi, useIndices } from './state';

interface IndexLayerProps {
  scene: OpenScene;
  index: OptimisedIndex;
  kind: keyof typeof INDEX_NAMES;
}

function IndexLayer({ scene, index, kind }: IndexLayerProps): ReactElement {
  const query = useQuery({
    queryKey: ['index-layer', scene.id, index.group, kind],
    queryFn: () => json(indexApi.layer.$get({ query: { scene: `${scene.id}`, group: index.group, kind } })),
  });
  const layer = query.data;
  const range = useQuery(histogramsQuery(layer, [0])).data?.[0].extent;
  const addition = useMemo((): MapAddition => {
    if (!layer || !range) return {};
    return {
      layers: [
        rasterLayer('index', layer, { kind: 'ramp', bands: [0], stretches: [range], ramp: 'viridis' }),
      ],
      legend: <RampLegend title={INDEX_NAMES[kind]} ramp="viridis" range={range} clipped="both" />,
    };
  }, [layer, range, kind]);
  useAddToMap(addition);
  return <Loaded query={query}>{() => <Code>{index[kind].expression}</Code>}</Loaded>;
}

/** The map shows the recommended bands, or in their place an optimised index. */
export function PredictPanel({ scene }: { scene: OpenScene }): ReactElement {
  const [label, setLabel] = useState<string | null>(null);
  const choices = useIndices().flatMap((index) =>
    INDEX_KINDS.map((kind) => ({ index, kind, label: `${INDEX_NAMES[kind]}, group ${index.group}` })),
  );
  const chosen = choices.find((choice) => choice.label === label);
  return (
    <>
      {choices.length > 0 && (
        <Section title="Optimised index">
          <Stack gap="xs">
            <Select
              label="Show on the map"
              placeholder="Recommended bands"
              clearable
              clearButtonProps={{ 'aria-label': 'Recommended bands' }}
              data={choices.map((choice) => choice.label)}
              value={label}
              onChange={setLabel}
            />
            {chosen && <IndexLayer scene={scene} index={chosen.index} kind={chosen.kind} />}
          </Stack>
        </Section>
      )}
      {!chosen && <RecommendedBands scene={scene} />}
    </>
  );
}
