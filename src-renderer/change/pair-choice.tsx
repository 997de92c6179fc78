import { Select } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import { type DateName, type Pair, type Side, swapDates } from '#main/shared/change/change';
import { type Flight, isKnownBefore } from '#main/shared/flights/flight';
import { inNaturalOrder } from '#main/shared/natural-order';
import { FLIGHTS_QUERY } from '../flights/state';
import { useScenes } from '../imagery/scenes';
import { json } from '../shell/api';
import { releaseKeys } from '../shell/key-owner';
import { IconButton } from '../shell/layout';
import { changeApi, choosePair, keyOfSide, useChange } from './state';

interface Choice {
  side: Side;
  value: string;
  label: string;
  startedAt: string | null;
}

export interface PairChoice {
  pair: Pair;
  /** Every flight, earliest first, and then each scene of those that have several. */
  choices: Choice[];
  chosen: Record<DateName, Choice>;
}

/** Typing narrows the list, so a card's thousand captures need not all be drawn. */
const MOST_OPTIONS = 150;

const byStart = (a: Flight, b: Flight): number =>
  (a.startedAt ?? '').localeCompare(b.startedAt ?? '') || inNaturalOrder(a.name, b.name);

/** Undefined while it is being fetched, and null where the project has no scenes. */
export function usePairChoice(): PairChoice | null | undefined {
  const { data: flights } = useQuery(FLIGHTS_QUERY);
  const { data: compared } = useQuery({ queryKey: ['pairs'], queryFn: () => json(changeApi.pairs.$get()) });
  const { data: scenes } = useScenes();
  const wanted = useChange((state) => state.pair);
  const choices = useMemo(() => {
    const choiceOf = ({ id, startedAt }: Flight, sceneId: number | null, label: string): Choice => {
      const side = { flightId: id, sceneId };
      return { side, value: keyOfSide(side), label, startedAt };
    };
    const ordered = flights?.toSorted(byStart) ?? [];
    const inOrder = (scenes ?? []).toSorted(
      (a, b) => (a.capturedAt ?? '').localeCompare(b.capturedAt ?? '') || inNaturalOrder(a.name, b.name),
    );
    const singles = ordered.flatMap((flight) =>
      inOrder.flatMap(({ id, flightId, name, isPanel }) =>
        flightId === flight.id && flight.sceneCount > 1 && !isPanel ? choiceOf(flight, id, name) : [],
      ),
    );
    return [...ordered.map((flight) => choiceOf(flight, null, flight.name)), ...singles];
  }, [flights, scenes]);
  if (!flights || !compared || !scenes) return undefined;
  const choiceFor = (side: Side): Choice | undefined =>
    choices.find(({ value }) => value === keyOfSide(side));
  const whole = choices.filter(({ side }) => side.sceneId === null);
  // Two pictures from one folder are one flight, and are then the only pair that there is.
  const singles = choices.slice(whole.length);
  const usual = whole.length === 1 && singles.length === 2 ? singles : whole;
  const [before = usual.at(-2) ?? usual[0], after = usual.at(-1)] =
    [...(wanted ? [wanted] : []), ...compared]
      .map((pair) => [choiceFor(pair.before), choiceFor(pair.after)])
      .find((found) => found.every(Boolean)) ?? [];
  if (!before || !after) return null;
  return { pair: { before: before.side, after: after.side }, choices, chosen: { before, after } };
}

/** In the wrong order, what has appeared is listed as gone. */
export function orderWarning({ chosen: { before, after } }: PairChoice): string | null {
  if (isKnownBefore(after.startedAt, before.startedAt))
    return 'The second was flown before the first, so what has come is listed as gone.';
  return before.startedAt && after.startedAt
    ? null
    : `Without both dates, “${before.label}” is taken as the earlier. Swap the two if it is not.`;
}

export function PairSelects({ pair, choices, chosen }: PairChoice): ReactElement {
  const optionsOf = (isWhole: boolean): Pick<Choice, 'value' | 'label'>[] =>
    choices.flatMap(({ side, value, label }) =>
      (side.sceneId === null) === isWhole ? { value, label } : [],
    );
  const data = [
    { group: 'Whole flights', items: optionsOf(true) },
    { group: 'Single scenes', items: optionsOf(false) },
  ];
  const select = (date: DateName, label: string): ReactElement => (
    <Select
      aria-label={label}
      title={`${label}: ${chosen[date].label}`}
      flex="1 1 90px"
      maw={240}
      miw={90}
      searchable
      limit={MOST_OPTIONS}
      comboboxProps={{ width: 340, position: 'bottom-start' }}
      data={data}
      value={chosen[date].value}
      onFocus={({ target }) => target.select()}
      onChange={(key) => {
        const side = choices.find(({ value }) => value === key)?.side;
        if (side) choosePair({ ...pair, [date]: side });
      }}
      onOptionSubmit={releaseKeys}
    />
  );
  return (
    <>
      {select('before', 'Before')}
      <IconButton
        label="Swap the two"
        icon={IconArrowsExchange}
        onClick={() => choosePair(swapDates(pair))}
      />
      {select('after', 'After')}
    </>
  );
}
