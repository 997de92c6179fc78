import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import type { TviKind } from '#main/shared/visibility/visibility';
import { useReview } from './state';

const KINDS: { value: TviKind; label: string }[] = [
  { value: 'tvi', label: 'Scene' },
  { value: 'localTvi', label: 'Local' },
];

export function TviKindControl(): ReactElement {
  const tviKind = useReview((state) => state.tviKind);
  return (
    <SegmentedControl
      aria-label="Background"
      flex="none"
      data={KINDS}
      value={tviKind}
      onChange={(kind) => useReview.setState({ tviKind: kind as TviKind })}
    />
  );
}
