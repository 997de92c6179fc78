// Apart from the other options, so that a command without settings does not load zod.

import { InvalidArgumentError } from 'commander';
import type * as z from 'zod';
import { parseSettings } from '#main/shared/fields';
import { InputError } from '#main/shared/input-error';
import { asNumber } from './options';

/** The parser of an option that is one field of a feature's settings. `read` turns its text into a value. */
export function checkedBy<Field extends z.ZodType>(
  field: Field,
  read: (text: string) => unknown = (text) => text,
): (text: string) => z.output<Field> {
  return (text) => {
    try {
      return parseSettings(field, read(text));
    } catch (error) {
      throw error instanceof InputError ? new InvalidArgumentError(error.message) : error;
    }
  };
}

export function numberFor<Field extends z.ZodType>(field: Field): (text: string) => z.output<Field> {
  return checkedBy(field, asNumber);
}
