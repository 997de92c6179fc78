import { Box, Button, MultiSelect, SimpleGrid, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import { labelAmong } from '#main/shared/band-names';
import { findsChart, rocChart } from '#main/shared/detection/charts';
import { DETECTORS, type DetectorEvaluation, type DetectorMethod } from '#main/shared/detection/detection';
import { counted } from '#main/shared/wording';
import { Chart } from '../charts/chart';
import { useShownScenes } from '../imagery/scenes';
import type { ViewProps } from '../imagery/view-props';
import { useModels } from '../prediction/state';
import { act, json } from '../shell/api';
import { JobProgress, useRunningJob } from '../shell/jobs';
import { Empty, Loaded, Workspace } from '../shell/layout';
import { localTime } from '../shell/local-time';
import { createResultForm, EditedNote } from '../shell/result-form';
import { isComplete, useDetectorForm } from './detector-form';
import { detectionApi } from './state';

const USUAL = { detectors: ['Default', 'Global RX', 'Local RX'] };
const useEvaluationForm = createResultForm<typeof USUAL>();

function Results({ evaluations }: { evaluations: DetectorEvaluation[] }): ReactElement {
  const [roc, finds] = useMemo(() => [rocChart(evaluations), findsChart(evaluations)], [evaluations]);
  const classes = Object.keys(evaluations[0].auc);
  return (
    <>
      <Table mb="md">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Detector</Table.Th>
            {['Found in the top ten', 'Mean AUC', ...classes].map((label) => (
              <Table.Th key={label} ta="right">
                {label}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {evaluations.map(({ label, foundInTopTen, targets, meanAuc, auc }) => (
            <Table.Tr key={label}>
              <Table.Th scope="row">{label}</Table.Th>
              <Table.Td ta="right" fw={600}>
                {foundInTopTen} of {targets}
              </Table.Td>
              <Table.Td ta="right" fw={600}>
                {meanAuc?.toFixed(3)}
              </Table.Td>
              {classes.map((name) => (
                <Table.Td key={name} ta="right">
                  {auc[name]?.toFixed(3)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <SimpleGrid cols={2}>
        <Chart label="ROC curves" option={roc} height="50vh" />
        <Chart label="Targets found against false alarms" option={finds} height="50vh" />
      </SimpleGrid>
    </>
  );
}

/** Detectors side by side, on the gallery's scenes that have targets. */
export function EvaluationView({ scene, controls }: ViewProps): ReactElement {
  const { soughtName: _, ...settings } = useDetectorForm(scene.flightId).settings;
  const sceneIds = useShownScenes()
    .filter(({ targetCount }) => targetCount > 0)
    .map(({ id }) => id);
  const running = useRunningJob('evaluate-detectors');
  const latest = useQuery({
    queryKey: ['detector-evaluation'],
    queryFn: () => json(detectionApi.evaluation.$get()),
  });
  const evaluated = latest.data?.latest?.evaluations.map(({ label }) => label);
  const form = useEvaluationForm('project', evaluated && { detectors: evaluated }, USUAL);
  const onOwnBands = settings.bands && {
    label:
      `${DETECTORS[settings.method]} on ${settings.bands.map((band) => labelAmong(scene.layer.bands, band)).join(', ')}`.slice(
        0,
        100,
      ),
    settings,
  };
  const { model, group } = useModels();
  const onAdvice = model && {
    label: `${DETECTORS[settings.method]}, three recommended bands`,
    settings: { ...settings, advice: { modelId: model.id, group } },
  };
  const offered = [
    ...Object.entries(DETECTORS).map(([method, label]) => ({
      label,
      settings: { ...settings, bands: null, advice: undefined, method: method as DetectorMethod },
    })),
    ...(onOwnBands ? [onOwnBands] : []),
    ...(onAdvice ? [onAdvice] : []),
  ].filter((variant) => isComplete(variant.settings));
  const among = (labels: string[]): typeof offered => offered.filter(({ label }) => labels.includes(label));
  const variants = among(form.settings.detectors);

  const toolbar = (
    <>
      {controls}
      <MultiSelect
        aria-label="Detectors"
        flex={1}
        data={offered.map(({ label }) => label)}
        value={variants.map(({ label }) => label)}
        onChange={(labels) => form.change({ detectors: among(labels).map(({ label }) => label) })}
      />
      <Button
        disabled={!sceneIds.length || !variants.length || !!running}
        onClick={() => act(() => detectionApi.evaluation.$post({ json: { sceneIds, variants } }))}
      >
        Evaluate on {counted(sceneIds.length, 'labelled scene')}
      </Button>
    </>
  );
  return (
    <Workspace toolbar={toolbar}>
      {!running && <EditedNote form={form} result="table" />}
      {running && (
        <Box p="md" maw={420}>
          <JobProgress job={running} />
        </Box>
      )}
      <Loaded query={latest}>
        {({ latest: result, isOld }) =>
          result ? (
            <Box p="md" style={{ overflow: 'auto' }}>
              <Text size="xs" c="dimmed" mb="xs">
                {counted(result.sceneCount, 'scene')}, as marked on {localTime(result.at)}. AUC is of pixels.
                Learned is judged on sites that it did not learn from, and shares the default’s pixel scores.
              </Text>
              <Results evaluations={result.evaluations} />
            </Box>
          ) : (
            <Empty
              title={
                isOld
                  ? 'The last evaluation is old: its scenes or targets have changed'
                  : 'Evaluate detectors on your own ground'
              }
              next="Choose detectors above. They are scored against the marked targets of the scenes in the gallery, so mark every target in those first."
            />
          )
        }
      </Loaded>
    </Workspace>
  );
}
