import { Box, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { awaitsVerdict, isOnShortList, type ListedObject } from '#main/shared/detection/objects';

/** Where the review of a list stands, above what is said of how far the list goes. */
export function ListSummary({
  objects,
  children,
}: {
  objects: ListedObject[];
  children: ReactNode;
}): ReactElement {
  const short = objects.filter(isOnShortList);
  const left = short.filter(awaitsVerdict).length;
  return (
    <Box px={10} py={6} style={{ borderTop: 'var(--rule)' }}>
      {short.length > 0 && (
        <Text fz={13} fw={600}>
          {left ? `${left.toLocaleString('en')} to review` : 'The short list is reviewed'}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {children}
      </Text>
    </Box>
  );
}
