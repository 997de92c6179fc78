import * as z from 'zod';
import { readPathDate, settleDates } from '#main/formats/captures/path-dates';
import { listOf, nameOf, numberAbove, numberIn, textIn } from '#main/shared/fields';
import type { FlightNotes } from '#main/shared/flights/flight';
import { formatTime } from '#main/shared/flights/flight';

const CLOCK = /(?:T|\s+)(\d\d?)[:.h](\d\d)(?::(\d\d))?\s*([ap]m)?$/i;

/** What a date may mean, with its time if it has one. None where any of its digits would be left unread. */
function readingsOf(text: string): string[] {
  const [time = '', hour, minute, second = '00', half] = CLOCK.exec(text) ?? [];
  const day = text.slice(0, text.length - time.length);
  if (day.replace(/\D/g, '').length > (/\p{L}{3}/u.test(day) ? 6 : 8) || (half && Number(hour) > 12))
    return [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const clock = time && `T${`${hours}`.padStart(2, '0')}:${minute}:${second}`;
  const [dates] = settleDates([readPathDate([day.replaceAll('/', '-')])]);
  return dates.map((date) => date + clock).filter((reading) => !Number.isNaN(Date.parse(reading)));
}

/** A date as people write it, which becomes ISO 8601. */
const flightTime = textIn('the date', 1, 60).transform((text, context) => {
  const readings = readingsOf(text);
  if (readings.length === 1) return readings[0];
  context.addIssue(
    readings.length > 1
      ? `“${text}” may be ${readings.map(formatTime).join(' or ')}. Write the year first, or the month by its name.`
      : `Expected a date in the past, with no time zone, as in 2026-06-03 or 3 June 2026 14:30, got “${text}”.`,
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

export const flightDates = listOf('the dates', z.object({ id: z.int(), datedAt: flightTime }), 1, 10_000);

export const mergedFlights = listOf('the flights to merge', z.int(), 2, 1000);

export const lonLatField = z.tuple([numberIn('a longitude', -180, 180), numberIn('a latitude', -90, 90)]);
export const spotField = z.object({ from: lonLatField, to: lonLatField });
export const moveField = z.tuple([spotField, spotField]);

export const mosaicGsd = numberAbove('the ground sample distance', 0, 100);
