import { Box, Group, SegmentedControl, Select, SimpleGrid, Text, UnstyledButton } from '@mantine/core';
import { type ReactElement, useMemo, useState } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { importanceChart, predictedChart, surfaceChart } from '#main/shared/prediction/charts';
import {
  type Evaluation,
  type GroupReport,
  KIND_NAMES,
  type ModelKind,
  orderOf,
  PAPER_LEARNERS,
  type PaperLearner,
  percent,
  SPLIT_NAMES,
  scoreOf,
  type TrainingReport,
} from '#main/shared/prediction/prediction';
import { counted } from '#main/shared/wording';
import { Chart } from '../charts/chart';
import { NO_FILTER, shortName, useSceneFilter, useScenes } from '../imagery/scenes';
import { pointOut } from '../map/place';
import { showError } from '../shell/api';
import { Section, Warnings } from '../shell/layout';
import { showScreen } from '../shell/screens';
import { selectScene } from '../shell/session';
import { AccuracyTables } from './accuracy-tables';
import { RunComparison, SplitScores } from './score-tables';

const CHART_HEIGHT = 240;

interface MissesProps {
  report: TrainingReport;
  evaluation: Evaluation;
  kind: ModelKind;
  open(tested: number): void;
}

/** Worst first. */
function Misses({ report, evaluation, kind, open }: MissesProps): ReactElement {
  const misses = scoreOf(evaluation, kind)
    .predicted.map((scores, tested) => {
      const actual = evaluation.actual[tested];
      const [said] = orderOf(scores);
      const [best] = orderOf(actual);
      return {
        tested,
        said,
        best,
        share: actual[said] / actual[best],
        ...report.samples[evaluation.samples[tested]],
      };
    })
    .filter(({ share }) => share < 1)
    .sort((a, b) => a.share - b.share);
  return (
    <Section
      title={`Misses: ${misses.length} of ${evaluation.samples.length}`}
      hint={`Where the ${KIND_NAMES[kind]} chose another band than the best, with the share of the best TVI that it delivered. A click opens the capture.`}
    >
      <Box mah={CHART_HEIGHT} style={{ overflowY: 'auto' }}>
        {misses.map(({ tested, said, best, share, scene, window }) => (
          <UnstyledButton key={tested} className="row" onClick={() => open(tested)}>
            <Text inherit flex={1} truncate>
              {shortName(report.scenes[scene].name)} at {window.x}, {window.y}
            </Text>
            {bandLabel(report.bands[said])} for {bandLabel(report.bands[best])}, {percent(share)}
          </UnstyledButton>
        ))}
      </Box>
    </Section>
  );
}

function GridSearch({
  bands,
  trained,
  learner,
}: {
  bands: string[];
  trained: GroupReport;
  learner: PaperLearner;
}): ReactElement {
  const [band, setBand] = useState(0);
  const tuning = trained.tuning[band][learner];
  const option = useMemo(() => (tuning.rmse.length ? surfaceChart(tuning) : null), [tuning]);
  const data = bands.map((name, index) => ({ value: `${index}`, label: bandLabel(name) }));
  return (
    <Section
      title={`Grid search: ${KIND_NAMES[learner]}`}
      action={
        <Select
          aria-label="Band"
          w={110}
          data={data}
          value={`${band}`}
          onChange={(chosen) => chosen && setBand(Number(chosen))}
        />
      }
    >
      {option && <Chart label="RMSE over the grid" option={option} height={CHART_HEIGHT - 20} />}
      <Text size="xs" c="dimmed">
        Chosen:{' '}
        {Object.entries(tuning.candidates[tuning.chosen])
          .map((setting) => setting.join(' '))
          .join(', ')}
      </Text>
    </Section>
  );
}

export function Dashboard({ report, group }: { report: TrainingReport; group: string }): ReactElement {
  const trained = report.groups.find((candidate) => candidate.group === group) ?? report.groups[0];
  const [split, setSplit] = useState<string>(trained.evaluations[0].split);
  const [learner, setLearner] = useState<PaperLearner>('svr');
  const { data: scenes = [] } = useScenes();
  const evaluation =
    trained.evaluations.find((candidate) => candidate.split === split) ?? trained.evaluations[0];
  const scatter = useMemo(
    () => predictedChart(report.bands, evaluation.actual, scoreOf(evaluation, learner).predicted),
    [report, evaluation, learner],
  );
  const importance = useMemo(() => importanceChart(trained.importance), [trained]);
  const open = (tested: number): void => {
    const sample = report.samples[evaluation.samples[tested]];
    const { name, flight } = report.scenes[sample.scene];
    const scene = scenes.find((candidate) => candidate.name === name && candidate.flight === flight);
    if (scene) {
      useSceneFilter.setState(NO_FILTER);
      selectScene(scene.id);
      pointOut(scene.id, sample.window, 'The window that was tested');
      showScreen('visibility');
    } else showError(new Error(`${name} is not in this project.`));
  };
  const learners = PAPER_LEARNERS.map((value) => ({ value, label: KIND_NAMES[value] }));
  return (
    <Box flex={1} mih={0} style={{ overflowY: 'auto' }}>
      <Group justify="space-between" px={12} pt={8}>
        <Text size="xs" c="dimmed">
          {counted(trained.sampleCount, 'sample')} · context {bandLabel(report.contextBand)} · static order{' '}
          {trained.staticOrder.map(bandLabel).join(', ')} · seed {report.seed} · Bandsight {report.version}
        </Text>
        <SegmentedControl
          size="xs"
          data={trained.evaluations.map(({ split: value }) => ({ value, label: SPLIT_NAMES[value] }))}
          value={split}
          onChange={setSplit}
        />
      </Group>
      <Box px={12} pt={4}>
        <Warnings warnings={report.warnings} />
      </Box>
      <SplitScores trained={trained} />
      <AccuracyTables evaluation={evaluation} />
      <SimpleGrid cols={2} spacing={0}>
        <Section
          title="Predicted against actual"
          action={
            <SegmentedControl
              size="xs"
              data={learners}
              value={learner}
              onChange={(chosen) => setLearner(chosen as PaperLearner)}
            />
          }
        >
          <Chart
            label="Predicted against actual TVI"
            option={scatter}
            height={CHART_HEIGHT}
            onClick={({ dataIndex }) => open(dataIndex)}
          />
        </Section>
        <Misses report={report} evaluation={evaluation} kind={trained.best} open={open} />
        <GridSearch bands={report.bands} trained={trained} learner={learner} />
        <Section title="Feature importance">
          <Chart label="Feature importance" option={importance} height={CHART_HEIGHT} />
        </Section>
      </SimpleGrid>
      <RunComparison group={group} />
    </Box>
  );
}
