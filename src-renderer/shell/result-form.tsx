import { Button, Group, Text } from '@mantine/core';
import { type ReactElement, useEffect } from 'react';
import { isEqual } from '#main/shared/merge';
import { createProjectStore } from './session';

/** The settings of some work on one subject, such as a scene, a clip or a library. */
export interface ResultForm<Settings> {
  settings: Settings;
  change(changes: Partial<Settings>): void;
  /** Whether they differ from those that made the result beside them. */
  isEdited: boolean;
  /** Goes back to the result's. */
  restore(): void;
}

/** `made` are the settings behind the result that is shown, if there is one. */
type UseResultForm<Settings> = (
  subject: number | string,
  made: Settings | undefined,
  initial: Settings,
) => ResultForm<Settings>;

/**
 * Makes the hook of a form that shows the settings behind its result until the user changes one. Changes are kept
 * for each subject apart, so that none is lost on a change of screen, and none leaks to the next subject.
 */
export function createResultForm<Settings extends object>(): UseResultForm<Settings> {
  const useDrafts = createProjectStore<Record<string, Settings | undefined>>({});
  return function useResultForm(subject, made, initial) {
    const draft = useDrafts((drafts) => drafts[subject]);
    const isMade = draft !== undefined && isEqual(draft, made);
    // From then on the form follows the result again, as through an undo.
    useEffect(() => {
      if (isMade) useDrafts.setState({ [subject]: undefined });
    }, [isMade, subject]);
    return {
      settings: draft ?? made ?? initial,
      change: (changes) =>
        useDrafts.setState((drafts) => ({
          [subject]: { ...(drafts[subject] ?? made ?? initial), ...changes },
        })),
      isEdited: made !== undefined && draft !== undefined && !isMade,
      restore: () => useDrafts.setState({ [subject]: undefined }),
    };
  };
}

/** Says that a form no longer shows what made the result. `result` completes "The … was made with other settings." */
export function EditedNote({
  form: { isEdited, restore },
  result,
}: {
  form: Pick<ResultForm<object>, 'isEdited' | 'restore'>;
  result: string;
}): ReactElement | null {
  if (!isEdited) return null;
  return (
    <Group className="section" role="status" gap={6} justify="space-between" bg="var(--selected)">
      <Text size="xs" flex="1 1 140px">
        The {result} was made with other settings.
      </Text>
      <Button variant="default" size="compact-xs" flex="none" onClick={restore}>
        Show those
      </Button>
    </Group>
  );
}
