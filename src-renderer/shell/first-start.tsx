import { Button, Group, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { SAMPLE_CARD_FOLDER } from '#main/shared/flights/flight';
import { chooseCard, trySampleCard } from '../flights/card';
import { useNextSteps, useReviewProgress } from '../flights/next-step';
import { useFlights } from '../flights/state';
import { useJobs } from './jobs';
import { useScreen } from './screens';
import { useShortcuts } from './shortcuts';

interface Step {
  number: number;
  text: string;
  button?: { label: string; run(): unknown };
}

const STEP_COUNT = 4;

/** The step follows from the project, so the user may wander off and come back. */
function useStep(): Step {
  const card = useFlights()?.find(({ name }) => name === SAMPLE_CARD_FOLDER);
  const nextOf = useNextSteps();
  const next = card && nextOf(card);
  const progress = useReviewProgress()?.[card?.id ?? 0];
  const jobs = useJobs();
  const isOnDetect = useScreen((screen) => screen.id === 'detection');
  const isRunning = (kind: string): boolean =>
    jobs.some((job) => job.kind === kind && job.state === 'running');
  if (isRunning('import'))
    return { number: 1, text: 'Its pictures are being calibrated, matched and put on the map.' };
  if (!next)
    return {
      number: 1,
      text: 'Work starts with a camera’s card. Here is a synthetic one.',
      button: { label: 'Map the card', run: trySampleCard },
    };
  if (isRunning('detect'))
    return { number: 2, text: 'Every picture is being searched for what is unlike its ground.' };
  if (!progress)
    return {
      number: 2,
      text: 'The flight is on the map. Now search it.',
      button: { label: 'Make its short list', run: next.take },
    };
  const back = isOnDetect ? undefined : { label: 'Back to the short list', run: next.take };
  if (progress.judged === 0 && progress.left > 0)
    return {
      number: 3,
      text: 'This is the short list. Press C to confirm an object, or X to reject it.',
      button: back,
    };
  if (!jobs.some(({ kind, state }) => kind === 'findings' && state === 'done'))
    return { number: 4, text: 'Under Export, save the findings report.', button: back };
  return {
    number: 4,
    text: 'That is the whole way. Your own imagery goes into a project of its own.',
    button: { label: 'Start on your own card', run: chooseCard },
  };
}

function Guide({ onSkip }: { onSkip(): void }): ReactElement {
  const { number, text, button } = useStep();
  return (
    <Group
      component="aside"
      aria-label="First steps"
      className="bar"
      mih={38}
      bg="var(--selected)"
      gap="sm"
      wrap="nowrap"
    >
      <Text truncate role="status">
        <b>
          Step {number} of {STEP_COUNT}.
        </b>{' '}
        {text}
      </Text>
      {button && (
        <Button size="compact-xs" flex="none" onClick={button.run}>
          {button.label}
        </Button>
      )}
      <Button variant="default" size="compact-xs" ml="auto" flex="none" onClick={onSkip}>
        Skip these steps
      </Button>
    </Group>
  );
}

/** Leads through the sample, from a card to a report. */
export function FirstStart(): ReactElement | null {
  const [isSkipped, setSkipped] = useLocalStorage({
    key: 'first steps skipped',
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  useShortcuts(isSkipped ? [{ label: 'Show the first steps again', run: () => setSkipped(false) }] : []);
  return isSkipped ? null : <Guide onSkip={() => setSkipped(true)} />;
}
