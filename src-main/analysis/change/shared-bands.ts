import { type Band, isThermal } from '#main/shared/band';
import { typicalWavelength } from '#main/shared/band-names';
import { type Dates, mapDates } from '#main/shared/change/change';
import { channelsOf } from '#main/shared/channels';

/** A cube's neighbouring bands are averaged into about this many channels. */
const MOST_CHANNELS = 10;
/** Two cameras' bands of one colour lie within this share of their wavelength of each other. */
const NEAR = 0.07;

const usable = (bands: Band[]): number[] => channelsOf(bands, Infinity).flatMap((channel) => channel.bands);

/** 0 for the same band, more for one that can stand for it, and Infinity for any other. */
function unlikeness(a: Band, b: Band): number {
  if (isThermal(a) !== isThermal(b)) return Infinity;
  const isNamesake = a.name.toLowerCase() === b.name.toLowerCase();
  if (isNamesake && typicalWavelength(a.name) !== null) return 0;
  const [first, second] = [a, b].map((band) => band.wavelengthNm ?? typicalWavelength(band.name));
  if (first === null || second === null) return isNamesake || isThermal(a) ? 0 : Infinity;
  const gap = Math.abs(Math.log(first / second));
  return gap <= NEAR || isThermal(a) ? gap : Infinity;
}

/** Its file gave it neither a name nor a wavelength. */
const isNameless = ({ name, wavelengthNm }: Band): boolean => wavelengthNm === null && /^b\d+$/.test(name);

/** Programs that convert a file often drop the names of its bands, and keep their number and order. */
export function isPairedByOrder(dates: Dates<Band[]>): boolean {
  const { before, after } = mapDates(dates, (bands) => usable(bands).map((band) => bands[band]));
  return (
    before.length > 1 &&
    before.length === after.length &&
    before.every(isNameless) !== after.every(isNameless)
  );
}

/** For each band of the first date that the second has too, its position there. */
function partnersOf({ before, after }: Dates<Band[]>): Map<number, number> {
  if (isPairedByOrder({ before, after })) {
    const [own, others] = [before, after].map((bands) => usable(bands).sort((a, b) => a - b));
    return new Map(own.map((band, at) => [band, others[at]]));
  }
  const others = usable(after);
  const pairs = usable(before)
    .flatMap((first) =>
      others.map((second) => ({ first, second, gap: unlikeness(before[first], after[second]) })),
    )
    .filter(({ gap }) => gap < Infinity)
    .sort((a, b) => a.gap - b.gap);
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const { first, second } of pairs) {
    if (partners.has(first) || taken.has(second)) continue;
    partners.set(first, second);
    taken.add(second);
  }
  return partners;
}

/** For each channel that both dates measured, the positions of its bands in each. Empty where they share none. */
export function sharedChannels({ before, after }: Dates<Band[]>): Dates<number[][]> {
  const partners = partnersOf({ before, after });
  const shared = [...partners.keys()].sort((a, b) => a - b);
  const channels = channelsOf(before, MOST_CHANNELS, shared).map(({ bands }) => bands);
  return {
    before: channels,
    after: channels.map((bands) => bands.map((band) => partners.get(band) as number)),
  };
}
