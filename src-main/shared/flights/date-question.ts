import type { Flight } from './flight';

/** One answer to "Which date is meant?", with the date that it gives each flight. */
export interface DateAnswer {
  order: string;
  dates: { id: number; datedAt: string }[];
}

/** How each order reads the digits that, day first, gave this year, month and day. */
const ORDERS: Record<string, (parts: string[]) => string> = {
  'Day first': ([year, month, day]) => `${year}-${month}-${day}`,
  'Month first': ([year, month, day]) => `${year}-${day}-${month}`,
  'Year first': ([year, month, day]) => `20${day}-${month}-${year.slice(2)}`,
};

/**
 * One person names a card's folders in one way, so one answer dates every flight that can be read in that way.
 * The first of a flight's possible dates is the one with the day first.
 */
export function dateAnswers(flights: Pick<Flight, 'id' | 'possibleDates'>[]): DateAnswer[] {
  const answers = Object.entries(ORDERS).map(([order, read]) => ({
    order,
    dates: flights.flatMap(({ id, possibleDates }) => {
      const datedAt = possibleDates.find((date) => date === read(possibleDates[0].split('-')));
      return datedAt ? { id, datedAt } : [];
    }),
  }));
  const outcomes = answers.map(({ dates }) => JSON.stringify(dates));
  return answers.filter(({ dates }, at) => dates.length > 0 && outcomes.indexOf(outcomes[at]) === at);
}
