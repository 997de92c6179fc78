import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { bandLabel } from '#main/shared/band-names';
import { type Dates, describeCompared, type LastComparison } from '#main/shared/change/change';
import type { ListedObject } from '#main/shared/detection/objects';
import { shortened } from '#main/shared/wording';
import { ListSummary } from '../detection/review/list-summary';
import { ObjectDetails } from '../detection/review/object-details';
import { ObjectGrid } from '../detection/review/object-grid';
import { useReview } from '../detection/review/use-review';
import { saveOnViews } from '../detection/review/verdicts';
import { json } from '../shell/api';
import { Empty, Section, Waiting, Workspace } from '../shell/layout';
import { DatesMap } from './change-map';
import { BeforeAndAfter, ObjectHistory } from './change-pictures';
import { describeSettings } from './change-settings';
import { changeApi, keyOfPair } from './state';

interface PairReviewProps {
  comparison: LastComparison;
  objects: ListedObject[];
  /** Of the query that holds the objects. */
  queryKey: unknown[];
  names: Dates<string>;
  toolbar: ReactNode;
  /** What the analyst should know before reading the list. */
  notes: ReactNode;
}

/** The changes between two dates: their chips, the map of both, and the chosen one. */
export function PairReview({
  comparison,
  objects,
  queryKey,
  names,
  toolbar,
  notes,
}: PairReviewProps): ReactElement {
  const { pair, key, settings, compared, channels } = comparison;
  const { data: map, error } = useQuery({
    queryKey: ['change map', key],
    queryFn: () => json(changeApi.map.$post({ json: pair })),
  });
  const review = useReview({
    queryKey,
    objects,
    save: (object, said) => saveOnViews(object, said, 'change'),
  });
  const { current, view } = review;
  const pictures = map && current?.change && (
    <BeforeAndAfter map={map} outline={current.change.place.outline} band={view?.band ?? null} />
  );
  const panel = (
    <>
      {notes && <Section title="Comparison">{notes}</Section>}
      <ObjectDetails review={review} pictures={pictures}>
        {current && <ObjectHistory view={current.views[0]} />}
      </ObjectDetails>
    </>
  );
  return (
    <Workspace toolbar={toolbar} right={(current || notes) && panel}>
      <div className="review">
        <ObjectGrid
          review={review}
          empty="Nothing has changed enough to deserve a look, on the ground that both dates saw. What was weaker is under The rest."
        >
          <ListSummary objects={objects}>
            Compared {describeCompared(compared)}. {describeSettings(settings)}, in{' '}
            {shortened(channels.map(bandLabel).join(', '), 80)}.
          </ListSummary>
        </ObjectGrid>
        {error ? (
          <Empty title="The map cannot be shown" next={error.message} />
        ) : map ? (
          <DatesMap
            {...{ map, review, names }}
            subject={`change ${keyOfPair(pair)}`}
            isClassical={settings.method !== 'default'}
          />
        ) : (
          <Waiting />
        )}
      </div>
    </Workspace>
  );
}
