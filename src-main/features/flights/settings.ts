import * as z from 'zod';
import { readPathDate, settleDates } from '#main/formats/captures/path-dates';
import { listOf, nameOf, numberAbove, textIn } from '#main/shared/fields';
import type { FlightNotes } from '#main/shared/flights/flight';

/** A date as people write it, with a time on the 24-hour clock if they like. It becomes ISO 8601. */
const flightTime = textIn('the date', 1, 60).transform((text, context) => {
  const [, hour, minute, second = '00'] = /(?:T|\s)(\d\d?):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
  const day = hour ? text.replace(/(T|\s+)[\d:]+$/, '') : text;
  const [dates] = settleDates([readPathDate([day.replaceAll('/', '-')])]);
  const clock = hour ? `T${hour.padStart(2, '0')}:${minute}:${second}` : '';
  if (dates.length === 1 && !day.includes(':') && !Number.isNaN(Date.parse(dates[0].slice(0, 10) + clock)))
    return clock ? dates[0].slice(0, 10) + clock : dates[0];
  context.addIssue(
    dates.length > 1
      ? `“${text}” may be ${dates.join(' or ')}. Write the year first, or the month by its name.`
      : `Expected a date, as in 2026-06-03 or 3 June 2026 14:30, got “${text}”.`,
  );
  return z.NEVER;
});

export const flightNotes = z.object({
  name: nameOf('the flight’s name'),
  datedAt: flightTime.nullable(),
  heightM: numberAbove('the height in metres', 0, 30_000).nullable(),
  light: textIn('the note on the light', 0, 500),
  weather: textIn('the note on the weather', 0, 500),
}) satisfies z.ZodType<FlightNotes>;

export const mergedFlights = listOf('the flights to merge', z.int(), 2, 1000);
