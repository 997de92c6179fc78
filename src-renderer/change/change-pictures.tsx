import { Box, SimpleGrid, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import type { ChangeMap } from '#main/shared/change/change';
import type { ListedView } from '#main/shared/detection/objects';
import { formatTime } from '#main/shared/flights/flight';
import type { Outline } from '#main/shared/target';
import { LINGER_MS } from '../detection/review/object-details';
import { Chip, chipsQuery } from '../map/band-chips';
import { json } from '../shell/api';
import { Section, Warnings } from '../shell/layout';
import { changeApi } from './state';

/** A place in every band of either date, each with the earlier picture above the later one. */
export function BeforeAndAfter({
  map,
  outline,
  band,
}: {
  map: ChangeMap;
  outline: Outline;
  band: string | null;
}): ReactElement {
  const before = useQuery(chipsQuery(map.before, outline));
  const after = useQuery(chipsQuery(map.after, outline));
  const error = before.error ?? after.error;
  if (error) return <Warnings warnings={[error.message]} />;
  const dates = before.data && after.data ? [before.data, after.data] : [];
  const labels = [...new Set(dates.flatMap(({ pictures }) => pictures.map(({ label }) => label)))];
  return (
    <Box mb={6} role="group" aria-label="Before and after">
      <Text size="xs" c="dimmed" mb={2}>
        Before above, after below
      </Text>
      <SimpleGrid cols={4} spacing={4} mih={labels.length ? undefined : 160}>
        {labels.map((label) => {
          const isBest = label === bandLabel(band ?? '');
          return (
            <div key={label} style={{ display: 'grid', gap: 2 }}>
              {dates.map(({ window, pictures }, date) => {
                const picture = pictures.find((one) => one.label === label);
                return picture ? (
                  <Chip key={date} {...picture} {...{ window, outline, isBest }} />
                ) : (
                  <div key={date} className="chip-blank" title="This date lacks the band" />
                );
              })}
              <Text fz={10} truncate fw={isBest ? 700 : undefined} c={isBest ? undefined : 'dimmed'}>
                {label}
              </Text>
            </div>
          );
        })}
      </SimpleGrid>
    </Box>
  );
}

const HISTORY_HINT =
  'This place on every flight that saw it, earliest first. One that is marked ≈ could not be lined up by its picture, and may be metres out.';

/** A view's place over all flights, as one strip. */
export function ObjectHistory({ view }: { view: ListedView }): ReactElement | null {
  const [lingered] = useDebouncedValue(view.id, LINGER_MS);
  const { data, error } = useQuery({
    queryKey: ['object history', view.id, view.bounds],
    queryFn: () => json(changeApi.views[':id'].history.$get({ param: { id: `${view.id}` } })),
    enabled: lingered === view.id,
    gcTime: 60_000,
  });
  if (error) return <Warnings warnings={[error.message]} />;
  if (!data || data.glimpses.length < 2) return null;
  return (
    <Section title="History" hint={HISTORY_HINT}>
      <Box
        tabIndex={0}
        display="grid"
        style={{ gridAutoFlow: 'column', gridAutoColumns: 92, gap: 4, overflowX: 'auto' }}
      >
        {data.glimpses.map(({ flight, scene, chips, isRegistered }) => (
          <figure key={flight.id} style={{ margin: 0 }} title={`${flight.name}: ${scene}`}>
            <Chip {...chips.pictures[0]} window={chips.window} outline={isRegistered ? data.outline : []} />
            <Text component="figcaption" fz={10} mt={2} truncate>
              {isRegistered ? '' : '≈ '}
              {flight.startedAt ? formatTime(flight.startedAt) : flight.name}
            </Text>
          </figure>
        ))}
      </Box>
    </Section>
  );
}
