import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';

/** The start of the toolbar on a screen that has several views. */
export function ViewSwitch<View extends string>({
  views,
  view,
  onChange,
}: {
  views: readonly View[];
  view: View;
  onChange(view: View): void;
}): ReactElement {
  return (
    <SegmentedControl
      aria-label="View"
      flex="none"
      data={[...views]}
      value={view}
      onChange={(name) => onChange(name as View)}
    />
  );
}
