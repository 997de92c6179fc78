import { TextInput, type TextInputProps } from '@mantine/core';
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { messageOf } from '#main/shared/input-error';
import { type NumberLimits, readTypedNumber } from '#main/shared/typed-number';
import { showError } from './api';
import { settled } from './undo';

export type InputProps = Omit<TextInputProps, 'value' | 'onChange' | 'min' | 'max' | 'step'>;

interface TypedFieldProps<Value> extends InputProps {
  value: Value;
  show(value: Value): string;
  /** Throws, with the cause, where the text cannot be obeyed. */
  read(text: string): Value;
  onChange(value: Value): unknown;
  /** For a value that is saved as an edit: it is passed on at Enter or on leaving, and not at each key. */
  isSaved?: boolean;
}

interface Typing<Value> {
  text: string;
  /** What the field held before, which Escape brings back. */
  before: Value;
  /** The cause is shown once the user has stopped typing. */
  isFinished: boolean;
}

function attempt<Value>(read: () => Value): { value: Value } | { cause: string } {
  try {
    return { value: read() };
  } catch (error) {
    return { cause: messageOf(error) };
  }
}

/** A field whose text is obeyed or refused, and never dropped. Refused text stays, and holds up `ifTypingIsSound`. */
export function TypedField<Value>({
  value,
  show,
  read,
  onChange,
  isSaved,
  onKeyDown,
  ...props
}: TypedFieldProps<Value>): ReactElement {
  const [typing, setTyping] = useState<Typing<Value> | null>(null);
  const input = useRef<HTMLInputElement>(null);
  // A value that comes from elsewhere, as by an undo, takes the place of refused text.
  const [lastShown, setLastShown] = useState(show(value));
  if (lastShown !== show(value)) {
    setLastShown(show(value));
    if (typing?.isFinished) setTyping(null);
  }
  const outcome = typing && attempt(() => read(typing.text));
  const cause = outcome && 'cause' in outcome ? outcome.cause : undefined;
  // A field may go with its popover or its scene while it holds refused text.
  const unsaid = useRef<string>(undefined);
  unsaid.current =
    cause && `${props.label ?? props['aria-label']}: “${typing?.text}” was not taken. ${cause}`;
  useEffect(() => () => void (unsaid.current && showError(new Error(unsaid.current))), []);

  function type(text: string): void {
    setTyping({ text, before: typing ? typing.before : value, isFinished: false });
    const now = attempt(() => read(text));
    if (!isSaved && 'value' in now) onChange(now.value);
  }
  async function finish(): Promise<void> {
    if (!typing || !outcome) return;
    if ('cause' in outcome) return setTyping({ ...typing, isFinished: true });
    if (isSaved && show(outcome.value) !== show(value)) {
      await onChange(outcome.value);
      await settled();
    }
    setTyping((now) => (now === typing ? null : now));
  }
  function press(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Enter') input.current?.blur();
    if (event.key === 'Escape' && typing) {
      if (!isSaved) onChange(typing.before);
      setTyping(null);
    }
    onKeyDown?.(event);
  }
  return (
    <TextInput
      ref={input}
      value={typing?.text ?? show(value)}
      error={typing?.isFinished && cause}
      data-refused={cause}
      data-saved={(isSaved && !typing) || undefined}
      // Escape then takes back the typing, and leaves a dialog open.
      data-mantine-stop-propagation={typing ? true : undefined}
      onChange={({ target }) => type(target.value)}
      onKeyDown={press}
      onBlur={finish}
      {...props}
    />
  );
}

type NumberFieldProps = InputProps &
  NumberLimits & { isSaved?: boolean } & (
    | { mayBeEmpty?: false; value: number; onChange(value: number): unknown }
    | { mayBeEmpty: true; value: number | null; onChange(value: number | null): unknown }
  );

export function NumberField({
  min,
  above,
  max,
  isWhole,
  mayBeEmpty,
  onChange,
  ...props
}: NumberFieldProps): ReactElement {
  return (
    <TypedField<number | null>
      inputMode="decimal"
      autoComplete="off"
      show={(value) => (value === null ? '' : String(Number(value.toPrecision(12))))}
      read={(text) =>
        mayBeEmpty && !text.trim() ? null : readTypedNumber(text, { min, above, max, isWhole })
      }
      onChange={onChange as (value: number | null) => unknown}
      {...props}
    />
  );
}

/** Runs `action` unless a field holds text that was refused. That field then gets the focus, and its cause is shown. */
export function ifTypingIsSound<Result>(action: () => Result): Result | undefined {
  const refused = document.querySelector<HTMLInputElement>('[data-refused]');
  if (!refused) return action();
  refused.focus();
  const label = refused.labels?.[0]?.textContent ?? refused.ariaLabel;
  showError(new Error(`${label}: ${refused.dataset.refused}`));
  return undefined;
}

/** Resolves once what is being typed, and every edit before it, is saved and on screen. */
export function typingSaved(): Promise<void> {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  return settled();
}
