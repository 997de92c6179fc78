import { Button, Group, Select, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { labelAmong } from '#main/shared/band-names';
import { MOTIONS, type Motion } from '#main/shared/imagery/alignment';
import { json } from '../shell/api';
import { Loaded, Section } from '../shell/layout';
import { edit } from '../shell/undo';
import { toolsApi } from './api';
import type { OpenScene } from './scenes';

const HINT =
  'Each lens sees the ground from its own place, and the fringes look like anomalies. The match is that of a band’s edges with the reference band’s, up to 1. Your files are never changed.';

export function Alignment({ scene }: { scene: OpenScene }): ReactElement {
  const param = { id: `${scene.id}` };
  const [isAsked, setAsked] = useState(false);
  const [motion, setMotion] = useState<Motion>();
  const query = useQuery({
    queryKey: ['alignment', param, motion],
    queryFn: () => json(toolsApi.alignment.$get({ param, query: { motion } })),
    enabled: isAsked,
  });
  const put = (isCorrected: boolean) => (): Promise<unknown> =>
    toolsApi.alignment.$put({ param, json: { isCorrected, motion } });
  const measure = !isAsked && (
    <Button variant="default" size="compact-xs" onClick={() => setAsked(true)}>
      Measure
    </Button>
  );
  return (
    <Section title="Band alignment" hint={HINT} action={measure}>
      {isAsked && (
        <Loaded query={query}>
          {({ bands, reference, isCorrected, motion: used }) => (
            <>
              <Table
                fz={12}
                verticalSpacing={2}
                aria-label="Band offsets"
                data={{
                  head: ['Band', 'Out by', 'Match', 'Corrected'],
                  body: bands
                    .filter(({ name }) => name !== reference)
                    .map(({ name, offset, correlationBefore, correlation, isAligned }) => [
                      labelAmong(scene.layer.bands, name),
                      isAligned ? `${Math.hypot(...offset).toFixed(1)} px` : 'unknown',
                      correlationBefore.toFixed(2),
                      correlation.toFixed(2),
                    ]),
                }}
              />
              <Text size="xs" c="dimmed" my={6}>
                Against {labelAmong(scene.layer.bands, reference)}. The scene is shown{' '}
                {isCorrected ? 'corrected' : 'as stored'}.
              </Text>
              <Group grow gap={6}>
                <Select
                  aria-label="Motion"
                  data={MOTIONS}
                  disabled={isCorrected}
                  value={used}
                  onChange={(kind) => setMotion(kind as Motion)}
                />
                <Button variant={isCorrected ? 'default' : 'filled'} onClick={() => edit(put(!isCorrected))}>
                  {isCorrected ? 'Show as stored' : 'Correct'}
                </Button>
              </Group>
            </>
          )}
        </Loaded>
      )}
    </Section>
  );
}
