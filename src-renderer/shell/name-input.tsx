import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { showError } from './api';
import { settled } from './undo';

interface NameInputProps extends Omit<TextInputProps, 'value'> {
  value: string;
  mayBeEmpty?: boolean;
  onCommit(name: string): unknown;
}

/** A name that saves itself on Enter or on leaving the field, and otherwise shows what is saved. */
export function NameInput({ value, mayBeEmpty, onCommit, ...props }: NameInputProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  async function commit(): Promise<void> {
    if (typed === null) return;
    const name = typed.trim();
    if (!name && !mayBeEmpty && value) showError(new Error(`That needs a name, so it is still “${value}”.`));
    else if (name !== value) await onCommit(name);
    // What was typed stays until the saved value has arrived, and for good if the user has typed on.
    await settled();
    setTyped((now) => (now === typed ? null : now));
  }
  return (
    <TextInput
      value={typed ?? value}
      data-saved={typed === null || undefined}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
      onBlur={commit}
      {...props}
    />
  );
}
