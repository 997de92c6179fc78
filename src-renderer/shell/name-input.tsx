import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactElement } from 'react';

interface NameInputProps extends Omit<TextInputProps, 'value'> {
  value: string;
  mayBeEmpty?: boolean;
  onCommit(name: string): unknown;
}

/** A name that saves itself on Enter or on leaving the field, and otherwise shows what is saved. */
export function NameInput({ value, mayBeEmpty, onCommit, ...props }: NameInputProps): ReactElement {
  return (
    <TextInput
      key={value}
      defaultValue={value}
      onKeyDown={(event) => event.key === 'Enter' && event.currentTarget.blur()}
      onBlur={async ({ currentTarget: input }) => {
        const name = input.value.trim();
        if ((name || mayBeEmpty) && name !== value) await onCommit(name);
        input.value = value;
      }}
      {...props}
    />
  );
}
