import { type UseQueryOptions, useQuery } from '@tanstack/react-query';
import pLimit from 'p-limit';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { type Chips, COLOUR_INFRARED, TRUE_COLOUR } from '#main/shared/chips';
import type { ListedView } from '#main/shared/detection/objects';
import type { Outline } from '#main/shared/target';
import { Chip } from '../../map/band-chips';
import { engine, json, PIXELS, queryClient } from '../../shell/api';
import { useReviewState } from './use-review';

export type ViewChips = Chips & { outline: Outline };

/** The engine draws one view at a time, so a screenful of them must not stand before the one that is being judged. */
const inTurn = pLimit(1);

const keyOf = ({ id, revision, bounds }: ListedView, isUrgent: boolean): unknown[] => [
  PIXELS,
  'view',
  id,
  revision,
  bounds,
  isUrgent,
];

export function viewChipsQuery(view: ListedView, isUrgent: boolean): UseQueryOptions<ViewChips> {
  const known = (): ViewChips | undefined => queryClient.getQueryData(keyOf(view, !isUrgent));
  const fetchChips = async (): Promise<ViewChips> =>
    known() ?? json(engine.detection.views[':id'].chips.$get({ param: { id: `${view.id}` } }));
  return {
    queryKey: keyOf(view, isUrgent),
    queryFn: ({ signal }) =>
      isUrgent
        ? fetchChips()
        : inTurn(() => {
            signal.throwIfAborted();
            return fetchChips();
          }),
    initialData: known,
    gcTime: 60_000,
  };
}

/** One picture of a view: in colour, or in its best band if that is asked for or there is no colour. */
export function ViewChip({ view, isUrgent = false }: { view: ListedView; isUrgent?: boolean }): ReactElement {
  const { data, error } = useQuery(viewChipsQuery(view, isUrgent));
  const showsBestBand = useReviewState((state) => state.showsBestBand);
  if (!data) return <div className="chip-blank" title={error?.message} />;
  const colour = data.pictures.find(({ label }) => label === TRUE_COLOUR || label === COLOUR_INFRARED);
  const best = data.pictures.find(({ label }) => label === bandLabel(view.band ?? ''));
  const picture = (showsBestBand ? best : colour) ?? best ?? data.pictures[0];
  return <Chip {...picture} window={data.window} outline={data.outline} />;
}
