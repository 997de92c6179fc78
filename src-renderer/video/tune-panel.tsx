import { Button, Group, NativeSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { generationsChart } from '#main/shared/video/charts';
import { ALGORITHMS } from '#main/shared/video/subtractors';
import { describeTuning, PAPER_TRIAL, type VideoForms } from '#main/shared/video/video-study';
import { Chart } from '../charts/chart';
import { act, json } from '../shell/api';
import { choosePath } from '../shell/choose-path';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { createResultForm, EditedNote } from '../shell/result-form';
import { ifTypingIsSound, NumberField } from '../shell/typed-field';
import { AircraftFields, Fields } from './fields';
import { api, type OpenClip, useAdoption } from './state';

const USUAL: VideoForms['tune'] = {
  algorithm: 'MOG2',
  aircraft: PAPER_TRIAL.aircraft,
  noise: PAPER_TRIAL.noise,
};
const useTuneForm = createResultForm<VideoForms['tune']>();

export function TunePanel({ clip }: { clip: OpenClip }): ReactElement {
  const { param, tuning } = clip;
  const form = useTuneForm(param.id, tuning?.asked, USUAL);
  const { algorithm, noise } = form.settings;
  const adopt = useAdoption(clip);
  const job = useRunningJob('video-tune');
  const { data: soFar = [] } = useQuery({
    queryKey: ['generations', job?.id],
    queryFn: () => json(api.generations.$get()),
    enabled: !!job,
    refetchInterval: 400,
  });
  const tune = (boxes: string | null): unknown =>
    ifTypingIsSound(() => act(() => api[':id'].tune.$post({ param, json: { ...form.settings, boxes } })));
  async function tuneOnBoxes(): Promise<void> {
    const boxes = await choosePath({
      title: 'Choose a table of frame, x, y, w, h',
      kind: 'file',
      extensions: ['csv', 'tsv', 'txt'],
    });
    if (boxes) tune(boxes);
  }
  return (
    <>
      <EditedNote form={form} result="tuning below" />
      <Section
        title="Search"
        hint="Flies a synthetic aircraft over this clip's sky and breeds the parameters that find it best. With your own boxes, it tunes for the real objects."
      >
        <Fields>
          <NativeSelect
            label="Algorithm"
            data={[...ALGORITHMS]}
            value={algorithm}
            onChange={({ target }) => form.change({ algorithm: ALGORITHMS[target.selectedIndex] })}
          />
          <NumberField
            label="Added noise, grey levels"
            min={0}
            max={255}
            value={noise}
            onChange={(level) => form.change({ noise: level })}
          />
        </Fields>
        <AircraftFields form={form} />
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
              <Button onClick={() => adopt(tuning.settings)}>Use these settings</Button>
            </>
          )}
        </Section>
      )}
    </>
  );
}
