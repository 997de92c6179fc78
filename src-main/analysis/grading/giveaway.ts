import { bandInWords } from '#main/shared/band-names';
import { rangeLabel } from '#main/shared/channels';
import {
  type Cause,
  type Grade,
  type GradedTarget,
  INDICATORS,
  isHidden,
  type Letter,
  OBSERVERS,
  OBSERVERS_IN_WORDS,
  type Observer,
  type ObserverGrade,
} from '#main/shared/grading/grade';

type Explanation = Pick<ObserverGrade, 'giveaway' | 'cause' | 'finding'>;
type Contrasts = GradedTarget['contrasts'];

/** What an observer has to go on. */
export interface Sighting {
  observer: Observer;
  contrasts: Contrasts;
  /** The grades of the single sensors, which the observer of all bands must not contradict. */
  others: GradedTarget['observers'];
}

/** A cube's neighbouring channels belong to the giveaway while their contrast is this share of its peak. */
const SHOULDER = 0.75;
/** A band is named as the cause from this multiple of what natural patches show. */
const TELLING_CONTRAST = 1.5;
const TEXTURE = INDICATORS.indexOf('Texture');

const DEGREES: Record<Letter, string> = { A: '', B: 'a little ', C: '', D: 'clearly ', E: 'far ', F: 'far ' };

/** For a target below its ground, and for one above it. */
const DIRECTIONS: Record<Exclude<Observer, 'all'>, [Cause, string][]> = {
  eye: [
    ['dark', 'darker'],
    ['bright', 'brighter'],
  ],
  nearInfrared: [
    ['dark in near-infrared', 'darker'],
    ['bright in near-infrared', 'brighter'],
  ],
  thermal: [
    ['cold', 'colder'],
    ['warm', 'warmer'],
  ],
};

export const FOUND_BY_SEARCH: Explanation = {
  giveaway: { band: OBSERVERS.all, indicator: 'Search' },
  cause: 'search',
  finding: 'An automatic search of all bands picks it out from the ground.',
};

function exposingRange(contrasts: Contrasts, peak: number): string {
  const joins = (at: number): boolean =>
    contrasts[at]?.bands.length > 1 && contrasts[at].contrast / contrasts[peak].contrast >= SHOULDER;
  let first = peak;
  let last = peak;
  while (joins(first - 1)) first--;
  while (joins(last + 1)) last++;
  const from = contrasts[first].rangeNm;
  const to = contrasts[last].rangeNm;
  return first < last && from && to ? rangeLabel([from[0], to[1]]) : contrasts[peak].label;
}

/** The channels that an observer may blame: its own, or for all bands those of no sensor that finds the target hidden. */
function suspectsOf({ observer, contrasts, others }: Sighting): Contrasts {
  return contrasts.filter((channel) => {
    if (observer !== 'all') return channel.observer === observer;
    const single = channel.observer && others[channel.observer];
    return !(single && isHidden(single));
  });
}

/** Names the band and the indicator that cost a target most with one observer, and says so plainly. */
export function explainGrade(
  { grade, similarities }: Grade,
  sighting: Sighting,
  weights: number[],
): Explanation {
  const { observer } = sighting;
  const to = `${observer === 'all' ? 'In' : 'To'} ${OBSERVERS_IN_WORDS[observer]}`;
  if (grade === 'A') return { giveaway: null, cause: null, finding: `${to} it is like natural ground.` };

  const losses = similarities.map((similarity, indicator) => weights[indicator] * (1 - (similarity ?? 1)));
  const indicator = losses.indexOf(Math.max(...losses));
  const suspects = suspectsOf(sighting);
  const sizes = suspects.map(({ contrast }) => Math.abs(contrast));
  const peak = sizes.indexOf(Math.max(...sizes));
  const band = peak < 0 ? OBSERVERS.all : exposingRange(suspects, peak);
  const giveaway = { band, indicator: INDICATORS[indicator] };
  const unlike = `is ${DEGREES[grade].replace('far', 'very')}different from that of the ground around it`;

  if (indicator === TEXTURE) return { giveaway, cause: 'texture', finding: `${to} its texture ${unlike}.` };
  if (observer !== 'thermal' && !(sizes[peak] >= TELLING_CONTRAST)) {
    return observer === 'eye'
      ? { giveaway, cause: 'colour', finding: `${to} its colour ${unlike}.` }
      : { giveaway, cause: 'spectrum', finding: `${to} the mix of light that it reflects ${unlike}.` };
  }
  const { observer: sensor, contrast } = suspects[peak];
  const [cause, direction] = DIRECTIONS[sensor ?? 'eye'][Number(contrast > 0)];
  const isObvious = observer !== 'all' && (suspects.length === 1 || band === 'NIR');
  const where = isObvious || sensor === 'thermal' ? '' : ` in ${bandInWords(band)}`;
  return {
    giveaway,
    cause,
    finding: `${to} it is ${DEGREES[grade]}${direction}${where} than the ground around it.`,
  };
}
