import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { generationsChart } from '#main/shared/video/charts';
import { ALGORITHMS, type Algorithm } from '#main/shared/video/subtractors';
import { describeTuning, PAPER_TRIAL } from '#main/shared/video/video-study';
import { Chart } from '../charts/chart';
import { act, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { AircraftFields, Fields, VideoNumber } from './fields';
import { api, type OpenClip, useVideo } from './state';

export function TunePanel({ clip: { param, tuning } }: { clip: OpenClip }): ReactElement {
  const aircraft = useVideo((state) => state.aircraft);
  const [algorithm, setAlgorithm] = useState<Algorithm>('MOG2');
  const [noise, setNoise] = useState(PAPER_TRIAL.noise);
  const job = useRunningJob('video-tune');
  const { data: soFar = [] } = useQuery({
    queryKey: ['generations', job?.id],
    queryFn: () => json(api.generations.$get()),
    enabled: !!job,
    refetchInterval: 400,
  });
  const tune = (boxes: string | null): Promise<unknown> =>
    act(() => api[':id'].tune.$post({ param, json: { algorithm, aircraft, noise, boxes } }));
  async function tuneOnBoxes(): Promise<void> {
    const boxes = await choosePath({
      title: 'Choose a table of frame, x, y, w, h',
      kind: 'file',
      extensions: ['csv', 'tsv', 'txt'],
    });
    if (boxes) await tune(boxes);
  }
  return (
    <>
      <Section
        title="Search"
        hint="Flies a synthetic aircraft over this clip's sky and breeds the parameters that find it best. With your own boxes, it tunes for the real objects."
      >
        <Fields>
          <NativeSelect
            size="xs"
            label="Algorithm"
            data={[...ALGORITHMS]}
            value={algorithm}
            onChange={({ target }) => setAlgorithm(ALGORITHMS[target.selectedIndex])}
          />
          <VideoNumber label="Added noise, grey levels" range={[0, 255]} value={noise} onChange={setNoise} />
        </Fields>
        <AircraftFields />
        {job ? (
          <JobProgress job={job} />
        ) : (
          <Group gap={6}>
            <Button onClick={() => tune(null)}>Start tuning</Button>
            <Button variant="default" onClick={tuneOnBoxes}>
              Tune on my boxes
            </Button>
          </Group>
        )}
      </Section>
      {(job || tuning) && (
        <Section title={job ? 'Progress' : `Tuned ${tuning?.settings.method}`}>
          <Chart
            label="Fitness by generation"
            height={200}
            option={generationsChart(job || !tuning ? soFar : tuning.generations)}
          />
          {!job && tuning && (
            <>
              <Text my="xs">{describeTuning(tuning)}</Text>
              <Button onClick={() => useVideo.setState({ settings: tuning.settings, tab: 'Detect' })}>
                Use these settings
              </Button>
            </>
          )}
        </Section>
      )}
    </>
  );
}
