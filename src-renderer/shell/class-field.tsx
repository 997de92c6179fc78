import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import type { ReactElement, Ref } from 'react';
import { releaseKeys } from './key-owner';

/** A class's name, typed or chosen. Enter, Escape or a choice gives the keys back to the screen. */
export function ClassField(props: AutocompleteProps & { ref?: Ref<HTMLInputElement> }): ReactElement {
  return (
    <Autocomplete
      // The field already holds a name, which would hide the others.
      filter={({ options }) => options}
      onOptionSubmit={releaseKeys}
      onKeyDown={({ key }) => ['Enter', 'Escape'].includes(key) && releaseKeys()}
      {...props}
    />
  );
}
