import { Anchor, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { SpotView } from '#main/shared/flights/flight-map';
import { mgrsOf } from '#main/shared/mgrs';
import type { Point } from '#main/shared/target';
import { counted } from '#main/shared/wording';
import { lookAt, sceneSubject } from '../map/camera';
import { json } from '../shell/api';
import { Loaded, Section } from '../shell/layout';
import { flightsApi, reviewScene } from './state';

function showView({ sceneId, size, pixel: [x, y] }: SpotView): void {
  lookAt(sceneSubject(sceneId), size, { x: x - 24, y: y - 24, width: 48, height: 48 });
  reviewScene(sceneId);
}

/** Every capture that shows the spot which was clicked. */
export function SpotViews({ flightId, lonLat }: { flightId: number; lonLat: Point }): ReactElement {
  const query = useQuery({
    queryKey: ['spot views', flightId, lonLat],
    queryFn: () => json(flightsApi[':id'].views.$post({ param: { id: `${flightId}` }, json: { lonLat } })),
  });
  return (
    <Section title="Views of this spot" hint="The most nearly vertical comes first. Each opens at the spot.">
      <Loaded query={query}>
        {(views) => (
          <>
            <Text size="xs" c="dimmed">
              {mgrsOf(lonLat)} · {views.length ? counted(views.length, 'view') : 'no capture shows it'}
            </Text>
            <Table fz={13} verticalSpacing={2} horizontalSpacing={0}>
              <Table.Tbody>
                {views.map((view) => (
                  <Table.Tr key={view.sceneId}>
                    <Table.Td style={{ overflowWrap: 'anywhere' }}>
                      <Anchor component="button" inherit ta="left" onClick={() => showView(view)}>
                        {view.name}
                      </Anchor>
                    </Table.Td>
                    <Table.Td ta="right" style={{ whiteSpace: 'nowrap' }}>
                      {Math.round(view.slant)}° off vertical
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </>
        )}
      </Loaded>
    </Section>
  );
}
