import { Button, Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ListedObject, ListedView } from '#main/shared/detection/objects';
import { formatTime } from '#main/shared/flights/flight';
import { significant } from '#main/shared/wording';
import { shortName } from '../../imagery/scenes';
import { queryClient } from '../../shell/api';
import { ClassField } from '../../shell/class-field';
import { Section } from '../../shell/layout';
import { NameInput } from '../../shell/name-input';
import { useShortcuts } from '../../shell/shortcuts';
import { useClasses } from '../../targets/classes';
import { ColourBeside, EarlierFlight, EveryView, ViewBands } from './object-pictures';
import { type Review, useReviewState } from './use-review';
import { VERDICTS } from './verdicts';
import { viewChipsQuery } from './view-chips';

/** What is slow to draw waits until the analyst has stayed on an object for this long, ms. */
export const LINGER_MS = 200;

function factsOf(object: ListedObject, view: ListedView): string[][] {
  const { mgrs, errorM, score, falseAlarmsPerHectare: alarms, looks, moved, views, change } = object;
  const { sizeM, bounds, scene, capturedAt } = view;
  const lines = [
    [
      mgrs ? `${mgrs}${errorM ? ` ± ${Math.ceil(errorM)} m` : ''}` : 'No position',
      capturedAt && formatTime(capturedAt),
    ],
    [
      sizeM === null ? `${Math.max(bounds.width, bounds.height)} px` : `${significant(sizeM, 2)} m`,
      score === null ? 'Marked, and not found by a search' : `Score ${significant(score)}`,
      alarms !== null && `${alarms < 0.001 ? 'Under 0.001' : significant(alarms, 2)} false alarms/ha`,
    ],
    [
      moved && 'Moved, and was last seen here',
      !moved && !change && looks > 1 && `Seen in ${Math.min(views.length, looks)} of ${looks} views`,
      shortName(scene),
    ],
  ];
  return lines.map((line) => line.filter((fact) => typeof fact === 'string'));
}

/** The verdict's controls. What is typed belongs to one object, so each has its own. */
function Verdicts({ review, object }: { review: Review; object: ListedObject }): ReactElement {
  const { className, decide, describe } = review;
  const classes = useClasses().classes.map(({ name }) => name);
  const [typed, setTyped] = useState<string | null>(null);
  const classField = useRef<HTMLInputElement>(null);
  const noteField = useRef<HTMLDivElement>(null);
  useShortcuts([
    { keys: 'K', label: 'Type its class', run: () => classField.current?.select() },
    { keys: 'T', label: 'Type a note', run: () => noteField.current?.querySelector('input')?.focus() },
  ]);
  function takeClass(text: string | null): void {
    const name = text?.trim();
    setTyped(null);
    if (!name || name === className) return;
    useReviewState.setState({ className: name });
    if (object.className || object.earlier?.className) describe(object, { className: name });
  }
  return (
    <Stack gap={6} mt={8}>
      <Group gap={6}>
        <ClassField
          ref={classField}
          aria-label="Class"
          flex="1 1 130px"
          data={classes}
          value={typed ?? className}
          data-saved={typed === null || undefined}
          onChange={setTyped}
          onBlur={() => takeClass(typed)}
        />
        <Group gap={6} grow flex="1 1 190px" wrap="nowrap">
          <Button px={10} onClick={() => decide('confirmed')}>
            Confirm (C)
          </Button>
          <Button px={10} variant="default" onClick={() => decide('rejected')}>
            Reject (X)
          </Button>
        </Group>
      </Group>
      <div ref={noteField}>
        <NameInput
          aria-label="Note"
          placeholder="Note (T)"
          mayBeEmpty
          value={object.note}
          onCommit={(note) => describe(object, { note })}
        />
      </div>
    </Stack>
  );
}

/** The current object: every band of one view, its facts, its verdict, `children`, and then its other pictures. */
export function ObjectDetails({
  review,
  pictures,
  children,
}: {
  review: Review;
  /** Stand in place of the view's bands. */
  pictures?: ReactNode;
  children?: ReactNode;
}): ReactElement | null {
  const { current, view, next } = review;
  const [lingered] = useDebouncedValue(current?.id, LINGER_MS);
  const coming = next?.views[0];
  useEffect(() => {
    if (coming) void queryClient.prefetchQuery(viewChipsQuery(coming, true));
  }, [coming]);
  if (!current || !view) return null;
  const { number, verdict, change } = current;
  return (
    <>
      <Section
        title={`Object ${number}${change ? `, ${change.kind}` : ''}`}
        action={
          <Text size="xs" c="dimmed">
            {VERDICTS[verdict].label}
          </Text>
        }
      >
        {pictures ?? <ViewBands view={view} />}
        {factsOf(current, view).map((line) => (
          <Text key={line.join()} size="xs" truncate title={line.join(' · ')}>
            {line.join(' · ')}
          </Text>
        ))}
        <Verdicts key={current.id} review={review} object={current} />
      </Section>
      {children}
      {lingered === current.id && <ColourBeside view={view} />}
      <EarlierFlight object={current} />
      <EveryView object={current} chosen={view} isUrgent={lingered === current.id} />
    </>
  );
}
