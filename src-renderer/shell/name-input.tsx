import type { ReactElement } from 'react';
import { type InputProps, TypedField } from './typed-field';

interface NameInputProps extends InputProps {
  value: string;
  mayBeEmpty?: boolean;
  onCommit(name: string): unknown;
}

/** A name or a note, which saves itself on Enter or on leaving the field. */
export function NameInput({ value, mayBeEmpty, onCommit, ...props }: NameInputProps): ReactElement {
  function read(text: string): string {
    if (!text.trim() && value && !mayBeEmpty) throw new Error('This cannot be empty.');
    return text.trim();
  }
  return <TypedField isSaved value={value} show={String} read={read} onChange={onCommit} {...props} />;
}
