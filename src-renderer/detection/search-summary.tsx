import { Box, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import {
  awaitsVerdict,
  describeGround,
  isOnShortList,
  type LastSearch,
  type ListedObject,
  wasRejected,
} from '#main/shared/detection/objects';
import { counted } from '#main/shared/wording';

export function emptyListText(search: LastSearch | null): string {
  if (!search)
    return 'Search the flight (D) for a short list of what stands out from its ground. Then confirm or reject each object with a key.';
  if (!search.ground) return 'The imagery has changed since it was searched. Search the flight again.';
  return 'Nothing stands out from the ground. What was weaker is under The rest.';
}

/** Where the review stands, and how much ground it covers. */
export function SearchSummary({
  search,
  objects,
}: {
  search: LastSearch;
  objects: ListedObject[];
}): ReactElement {
  const { ground, searched, unsearched } = search;
  const short = objects.filter(isOnShortList);
  const left = short.filter(awaitsVerdict).length;
  const carried = short.filter((object) => object.verdict === 'open' && wasRejected(object)).length;
  const notes = [
    ground && `Searched ${describeGround(ground)} in ${counted(searched, 'scene')}.`,
    carried > 0 && `${carried} more ${carried === 1 ? 'was' : 'were'} rejected on an earlier flight.`,
    unsearched > 0 &&
      `${counted(unsearched, 'scene is', 'scenes are')} new, changed or unreadable, and not searched.`,
    !ground && unsearched === 0 && 'The flight has lost scenes since it was searched.',
  ];
  return (
    <Box px={10} py={6} style={{ borderTop: 'var(--rule)' }}>
      {short.length > 0 && (
        <Text fz={13} fw={600}>
          {left ? `${left.toLocaleString('en')} to review` : 'The short list is reviewed'}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {notes.filter(Boolean).join(' ')}
      </Text>
    </Box>
  );
}
