import { Box, Button, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { mapDates } from '#main/shared/change/change';
import { isEqual } from '#main/shared/merge';
import { FindingsMenu } from '../findings/findings-menu';
import { NoScenes } from '../imagery/with-scene';
import { act, json } from '../shell/api';
import { JobProgress, useJobs, useRunningJob } from '../shell/jobs';
import { Empty, Waiting, Warnings, Workspace } from '../shell/layout';
import { useProject } from '../shell/project';
import { EditedNote } from '../shell/result-form';
import { useShortcuts } from '../shell/shortcuts';
import { ifTypingIsSound } from '../shell/typed-field';
import { SettingsButton } from './change-settings';
import { orderWarning, type PairChoice, PairSelects, usePairChoice } from './pair-choice';
import { PairReview } from './pair-review';
import { changeApi, choosePair, compare, keyOfPair, USUAL_SETTINGS, useChange, useChangeForm } from './state';

const NEXT =
  'Choose an earlier and a later flight over the same ground, and press Find changes (D). Each may be a card, an orthophoto or a single capture.';

const SAME =
  'Before and after are the same. Import another date, or choose two single scenes. Captures that are under 30 minutes apart are imported as one flight, which you can split on Flights.';

function SampleButton(): ReactElement | null {
  const isSample = useProject().data?.isSample;
  const isRunning = useRunningJob('change') !== undefined;
  function trySample(): Promise<unknown> {
    choosePair(null);
    return act(() => changeApi.sample.$post());
  }
  return isSample && !isRunning ? (
    <Button variant="default" onClick={trySample}>
      Try two synthetic dates
    </Button>
  ) : null;
}

function PairScreen({ choice }: { choice: PairChoice }): ReactElement {
  const { pair } = choice;
  const names = mapDates(choice.chosen, ({ label }) => label);
  const queryKey = ['changes', keyOfPair(pair)];
  const { data, error } = useQuery({
    queryKey,
    queryFn: () => json(changeApi.objects.$post({ json: pair })),
  });
  const comparison = data?.comparison;
  const started = useChange((state) => state.started);
  const form = useChangeForm(keyOfPair(pair), comparison?.settings, USUAL_SETTINGS);
  const isSame = isEqual(pair.before, pair.after);
  const running = useRunningJob('change');
  const own = useJobs().find(({ id }) => id === started);
  const start = (): unknown => running || isSame || ifTypingIsSound(() => compare(pair, form.settings));
  useShortcuts([{ keys: 'D', label: 'Find changes', run: start }]);

  const warnings = [
    error?.message,
    own?.state === 'failed' && own.message,
    isSame ? SAME : orderWarning(choice),
  ].filter((warning) => typeof warning === 'string');
  const isEdited = form.isEdited && !running;
  const notes = (running || isEdited || warnings.length > 0) && (
    <Stack gap="xs">
      <EditedNote form={{ ...form, isEdited }} result="list" />
      {running && <JobProgress job={running} />}
      <Warnings warnings={warnings} />
    </Stack>
  );
  const toolbar = (
    <>
      <PairSelects {...choice} />
      <SettingsButton key={keyOfPair(pair)} form={form} />
      <Button flex="none" mr="auto" disabled={Boolean(running) || isSame} onClick={start}>
        Find changes
      </Button>
      {comparison && (
        <FindingsMenu
          name={`${names.before} to ${names.after} changes`}
          start={(asked) => json(changeApi.export.$post({ json: { ...asked, pair } }))}
        />
      )}
    </>
  );
  if (comparison)
    return (
      <PairReview
        key={keyOfPair(pair)}
        objects={data.objects}
        {...{ comparison, queryKey, names, toolbar, notes }}
      />
    );
  return (
    <Workspace toolbar={toolbar}>
      {!data && !error ? (
        <Waiting />
      ) : (
        <Empty
          title="What has changed between two flights"
          next={
            data?.isOutdated
              ? 'These two have changed since they were compared. Find their changes again (D): your verdicts stay.'
              : NEXT
          }
        >
          <Stack align="center">
            {notes && (
              <Box w={400} ta="left">
                {notes}
              </Box>
            )}
            <SampleButton />
          </Stack>
        </Empty>
      )}
    </Workspace>
  );
}

export default function Change(): ReactElement {
  const choice = usePairChoice();
  if (choice === undefined) return <Waiting />;
  return choice ? <PairScreen choice={choice} /> : <NoScenes />;
}
