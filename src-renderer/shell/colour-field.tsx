import { ColorPicker, ColorSwatch, Popover } from '@mantine/core';
import { color } from 'd3-color';
import type { ReactElement } from 'react';
import { TypedField } from './typed-field';

interface ColourProps {
  /** Of the thing that has the colour. */
  name: string;
  colour: string;
  onChange(colour: string): unknown;
}

/** `#rrggbb`, from any of CSS's spellings, with or without the #. */
function readColour(text: string): string {
  const read = color(text) ?? color(`#${text.trim()}`);
  if (!read) throw new Error('Expected a colour, such as #00ff88.');
  return read.formatHex();
}

/** A swatch that opens a picker, in which the colour can also be typed. */
export function ColourField({ name, colour, onChange }: ColourProps): ReactElement {
  return (
    <Popover position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ColorSwatch component="button" aria-label={`Colour of ${name}`} color={colour} size={16} />
      </Popover.Target>
      <Popover.Dropdown>
        <TypedField
          aria-label="Colour"
          mb="xs"
          isSaved
          value={colour}
          show={String}
          read={readColour}
          onChange={onChange}
        />
        <ColorPicker
          key={colour}
          defaultValue={colour}
          saturationLabel="Shade"
          hueLabel="Hue"
          onChangeEnd={onChange}
        />
      </Popover.Dropdown>
    </Popover>
  );
}
