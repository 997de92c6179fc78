import type { ReactElement } from 'react';
import {
  describeGround,
  isOnShortList,
  type LastSearch,
  type ListedObject,
  wasRejected,
} from '#main/shared/detection/objects';
import { counted } from '#main/shared/wording';
import { ListSummary } from './review/list-summary';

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
  const carried = short.filter((object) => object.verdict === 'open' && wasRejected(object)).length;
  const notes = [
    ground && `Searched ${describeGround(ground)} in ${counted(searched, 'scene')}.`,
    carried > 0 && `${carried} more ${carried === 1 ? 'was' : 'were'} rejected on an earlier flight.`,
    unsearched > 0 &&
      `${counted(unsearched, 'scene is', 'scenes are')} new, changed or unreadable, and not searched.`,
    !ground && unsearched === 0 && 'The flight has lost scenes since it was searched.',
  ];
  return <ListSummary objects={objects}>{notes.filter(Boolean).join(' ')}</ListSummary>;
}
