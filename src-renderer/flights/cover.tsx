import { Anchor, Button, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Chart, FlightMap } from '#main/shared/flights/flight-map';
import { signedArea } from '#main/shared/outline';
import { counted, significant } from '#main/shared/wording';
import { shortName } from '../imagery/scenes';
import { act } from '../shell/api';
import { AutoJob } from '../shell/auto-job';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { flightsApi, reviewScene } from './state';

const HINT = 'Nine positions in ten lie within the stated distance of the truth.';

function describeCover({ captures, gaps, gsd, isScaleGuessed }: Chart): string[] {
  const placed = (['matching', 'tags'] as const).flatMap((how) => {
    const errors = captures.flatMap(({ by, errorM }) => (by === how ? errorM : []));
    const way = how === 'matching' ? 'by matching' : 'by tags alone';
    return errors.length
      ? `${counted(errors.length, 'capture')} placed ${way}, to ${significant(Math.max(...errors), 2)} m.`
      : [];
  });
  if (isScaleGuessed)
    return [...placed, 'The height is a guess. Enter it below, and place the flight again.'];
  const area = Math.round(gsd ** 2 * gaps.flat().reduce((sum, ring) => sum + signedArea(ring), 0));
  return [
    ...placed,
    gaps.length ? `${counted(gaps.length, 'gap')} in the cover, of ${area} m².` : 'No gaps in the cover.',
  ];
}

/** How a flight's captures were placed, and which were left out. */
export function Cover({ flightId, map }: { flightId: number; map: FlightMap }): ReactElement {
  const { chart, mosaic, isDraft, isUnplaced, leftOut } = map;
  const importing = useRunningJob('import');
  const job = useRunningJob('place-flight') ?? (isDraft || isUnplaced ? importing : undefined);
  const param = { id: `${flightId}` };
  const action = (
    <Button
      variant={isUnplaced ? 'filled' : 'default'}
      size="compact-xs"
      disabled={job !== undefined}
      onClick={() => act(() => flightsApi[':id'].place.$post({ param }))}
    >
      {isUnplaced ? 'Place the flight' : 'Place again'}
    </Button>
  );
  return (
    <Section title="Cover" hint={HINT} action={action}>
      <Stack gap={4} fz={13}>
        {job && <JobProgress job={job} />}
        {isUnplaced && !job && (
          <Text inherit>Some captures have not been placed yet. What was matched before is kept.</Text>
        )}
        {chart && describeCover(chart).map((line) => <div key={line}>{line}</div>)}
        {chart && !mosaic && !job && !importing && (
          <AutoJob
            kind="draw-mosaic"
            need={`${flightId}`}
            label="Draw the mosaic"
            start={() => flightsApi[':id'].mosaic.draw.$post({ param })}
          />
        )}
        {leftOut.length > 0 && (
          <Stack gap={2} mah={180} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
            <div>{counted(leftOut.length, 'capture')} left out:</div>
            {leftOut.map(({ sceneId, name, cause }) => (
              <Text key={sceneId ?? name} size="xs" title={name}>
                {sceneId === null ? (
                  shortName(name)
                ) : (
                  <Anchor component="button" inherit underline="always" onClick={() => reviewScene(sceneId)}>
                    {shortName(name)}
                  </Anchor>
                )}
                : {cause}.
              </Text>
            ))}
          </Stack>
        )}
      </Stack>
    </Section>
  );
}
