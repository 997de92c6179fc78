import {
  Box,
  Button,
  Checkbox,
  NativeSelect,
  SegmentedControl,
  SimpleGrid,
  Table,
  Text,
} from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { studyChart } from '#main/shared/video/charts';
import { ALGORITHMS } from '#main/shared/video/subtractors';
import {
  EXTRA_NOISE,
  PAPER_TRIAL,
  STUDY_PRESETS,
  type Study,
  studyTable,
  type VideoForms,
} from '#main/shared/video/video-study';
import { counted } from '#main/shared/wording';
import { Chart } from '../charts/chart';
import { act } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Section } from '../shell/layout';
import { createResultForm, EditedNote } from '../shell/result-form';
import { saveFile } from '../shell/save-file';
import { ifTypingIsSound } from '../shell/typed-field';
import { AircraftFields } from './fields';
import { api, type OpenClip, useAdoption } from './state';

const DESIGNS = Object.entries(STUDY_PRESETS).map(([value, { noiseLevels, repeats, side }]) => ({
  value,
  label: `${value === 'quick' ? 'Quick' : 'Full'}: ${counted(noiseLevels.length * repeats, 'case')} of ${side} px each`,
}));

const USUAL: VideoForms['study'] = {
  preset: 'quick',
  algorithms: [...ALGORITHMS],
  aircraft: PAPER_TRIAL.aircraft,
};
const useStudyForm = createResultForm<VideoForms['study']>();

export function StudyPanel({ clip }: { clip: OpenClip }): ReactElement {
  const { param, name, study } = clip;
  const form = useStudyForm(param.id, study?.asked, USUAL);
  const { preset, algorithms } = form.settings;
  const adopt = useAdoption(clip);
  const recommended = study?.recommendation.settings;
  const job = useRunningJob('video-study');
  const start = (): unknown =>
    ifTypingIsSound(() => act(() => api[':id'].study.$post({ param, json: form.settings })));
  const save = (): Promise<void> =>
    saveFile(`${name}-study.csv`, api[':id'].export.$get({ param, query: { format: 'study' } }));
  return (
    <>
      <EditedNote form={form} result="study" />
      <Section
        title="Rank the algorithms"
        hint="Tunes each algorithm at each noise level, on a synthetic aircraft over this clip's sky. A stopped study goes on where it left off."
      >
        <NativeSelect
          mb={6}
          label="Design"
          data={DESIGNS}
          value={preset}
          onChange={({ target }) => form.change({ preset: target.value as typeof preset })}
        />
        <Checkbox.Group
          size="xs"
          label="Algorithms"
          mb="xs"
          value={algorithms}
          onChange={(ticked) => form.change({ algorithms: ALGORITHMS.filter((one) => ticked.includes(one)) })}
        >
          <SimpleGrid cols={3} spacing={6} mt={4}>
            {ALGORITHMS.map((algorithm) => (
              <Checkbox key={algorithm} size="xs" value={algorithm} label={algorithm} />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
        <AircraftFields form={form} />
        {job ? (
          <JobProgress job={job} />
        ) : (
          <Button disabled={algorithms.length === 0} onClick={start}>
            Start the study
          </Button>
        )}
      </Section>
      {study && (
        <Section
          title="Recommendation"
          action={
            <Button variant="default" size="compact-xs" onClick={save}>
              Export CSV
            </Button>
          }
        >
          <Text mb="xs">{study.recommendation.text}</Text>
          {recommended && (
            <Button mb="xs" onClick={() => adopt(recommended)}>
              Detect with {recommended.method}
            </Button>
          )}
          {study.recommendation.byNoise.map(({ noise, algorithm }) => (
            <Text key={noise} size="xs" c="dimmed">
              At noise {Math.round(noise)}: {algorithm}
            </Text>
          ))}
        </Section>
      )}
    </>
  );
}

export function StudyResults({ study }: { study: Study }): ReactElement {
  const [extra, setExtra] = useState('0');
  const [head, ...body] = studyTable(study);
  const tests = EXTRA_NOISE.map((more, index) => ({
    value: `${index}`,
    label: more ? `+${more} noise` : 'As tuned',
  }));
  return (
    <>
      <div className="bar toolbar">
        <SegmentedControl size="xs" aria-label="Test noise" data={tests} value={extra} onChange={setExtra} />
        <Text c="dimmed">Fitness on a synthetic aircraft. Bands are 95 % intervals.</Text>
      </div>
      <Box flex={1} mih={0} p="sm">
        <Chart label="Fitness against noise" height="100%" option={studyChart(study, Number(extra))} />
      </Box>
      <Table fz="xs" verticalSpacing={4} horizontalSpacing="md" tabularNums data={{ head, body }} />
    </>
  );
}
