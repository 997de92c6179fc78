import { SimpleGrid, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { bandLabel } from '#main/shared/band-names';
import type { ListedObject, ListedView } from '#main/shared/detection/objects';
import { boxOutline } from '#main/shared/outline';
import { counted } from '#main/shared/wording';
import { shortName } from '../../imagery/scenes';
import { Chip, ChipRow } from '../../map/band-chips';
import { engine, json, PIXELS } from '../../shell/api';
import { Section, Warnings } from '../../shell/layout';
import { chooseView } from './use-review';
import { VERDICTS } from './verdicts';
import { ViewChip, viewChipsQuery } from './view-chips';

/** The time of day where it is known, which tells the views of one flight apart better than their names do. */
function labelOf({ capturedAt, scene }: ListedView): string {
  return capturedAt?.slice(11, 19) || shortName(scene);
}

/** A view in true colour and in each band. */
export function ViewBands({ view }: { view: ListedView }): ReactElement {
  const { data, error } = useQuery(viewChipsQuery(view, true));
  if (error) return <Warnings warnings={[error.message]} />;
  return (
    <div data-view={data && view.id} style={{ marginBottom: 6 }}>
      <ChipRow chips={data} outline={data?.outline ?? []} best={bandLabel(view.band ?? '')} />
    </div>
  );
}

export function EveryView({
  object,
  chosen,
  isUrgent,
}: {
  object: ListedObject;
  chosen: ListedView;
  isUrgent: boolean;
}): ReactElement | null {
  if (object.views.length < 2) return null;
  return (
    <Section title={`${counted(object.views.length, 'view')} (V)`}>
      <SimpleGrid cols={4} spacing={0}>
        {object.views.map((view) => (
          <button
            key={view.id}
            type="button"
            className="object-cell"
            title={view.scene}
            aria-label={`View in ${view.scene}`}
            aria-current={view === chosen}
            onClick={() => chooseView(view.id)}
          >
            <ViewChip view={view} isUrgent={isUrgent} />
            <span className="object-caption">
              <span>{labelOf(view)}</span>
            </span>
          </button>
        ))}
      </SimpleGrid>
    </Section>
  );
}

/** The colour picture of a view's shot, where another lens took one. */
export function ColourBeside({ view }: { view: ListedView }): ReactElement | null {
  const { data, error } = useQuery({
    queryKey: [PIXELS, 'colour', view.id, view.revision, view.bounds],
    queryFn: () => json(engine.detection.views[':id'].colour.$get({ param: { id: `${view.id}` } })),
    gcTime: 30_000,
  });
  if (error) return <Warnings warnings={[error.message]} />;
  if (!data) return null;
  const { name, whole, near } = data;
  return (
    <Section
      title="Colour picture of this shot"
      hint={`${name}. Another lens took it, so the box shows only about where the object lies.`}
    >
      <SimpleGrid cols={near ? 2 : 1} spacing={4}>
        {near && <Chip {...near.pictures[0]} window={near.window} outline={[]} />}
        <Chip {...whole.pictures[0]} window={whole.window} outline={near ? boxOutline(near.window) : []} />
      </SimpleGrid>
    </Section>
  );
}

export function EarlierFlight({ object: { earlier } }: { object: ListedObject }): ReactElement | null {
  if (!earlier) return null;
  const { flight, verdict, className, note, view, isAlike } = earlier;
  return (
    <Section title="On an earlier flight">
      <div style={{ display: 'grid', gridTemplateColumns: '1fr 3fr', gap: 8 }}>
        <ViewChip view={view} />
        <Text size="xs" style={{ overflowWrap: 'anywhere' }}>
          <b>
            {VERDICTS[verdict].label}
            {verdict === 'confirmed' && ` as ${className}`}
          </b>{' '}
          on {flight}. {isAlike ? 'It looks the same now.' : 'What lies here now may be something else.'}{' '}
          {note}
        </Text>
      </div>
    </Section>
  );
}
