import { rangeLabel } from '#main/shared/channels';
import { type Grade, type GradedTarget, INDICATORS } from '#main/shared/grading/grade';

type Explanation = Pick<GradedTarget, 'giveaway' | 'finding' | 'advice'>;
type Contrasts = GradedTarget['contrasts'];

/** A cube's neighbouring channels belong to the giveaway while their contrast is this share of its peak. */
const SHOULDER = 0.75;
/** Beyond this the multiple says only that the ground is featureless. */
const LARGEST_MULTIPLE = 99;
const TEXTURE = 3;

const WHAT_DIFFERS = [
  'its colour balance',
  'the slopes of its spectrum',
  'the shape of its spectrum',
  'its texture',
  'its brightness',
];

/** For a target darker or colder than its ground, and for one brighter or warmer. */
const ADVICE = {
  eye: [
    'Use a lighter pattern, or move it into shade or onto darker ground.',
    'Use a darker, matt cover, or move it onto paler ground.',
  ],
  nearInfrared: [
    'Use a cover that reflects near-infrared as leaves do, or garnish it with fresh foliage.',
    'Use a cover that reflects less near-infrared, or move it next to live vegetation.',
  ],
  thermal: [
    'Use a cover that warms as the ground does, or move it into shade.',
    'Add a thermal screen with an air gap, and move it into shade or onto warmer ground.',
  ],
  unknown: [
    'Use a lighter cover, or move it onto darker ground.',
    'Use a darker cover, or move it onto paler ground.',
  ],
};
const TEXTURE_ADVICE = 'Match the ground’s grain: break up flat surfaces and straight folds with garnish.';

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

/** Names the band and the indicator that cost a target most, and what to do about it. */
export function explainGrade(
  { grade, similarities }: Grade,
  contrasts: Contrasts,
  weights: number[],
): Explanation {
  if (grade === 'A') {
    return {
      giveaway: null,
      finding: 'It differs from its surroundings no more than natural ground here does.',
      advice: 'No change is needed.',
    };
  }
  const losses = similarities.map((similarity, indicator) => weights[indicator] * (1 - (similarity ?? 1)));
  const indicator = losses.indexOf(Math.max(...losses));
  const sizes = contrasts.map(({ contrast }) => Math.abs(contrast));
  const peak = sizes.indexOf(Math.max(...sizes));
  const { observer, contrast } = contrasts[peak];
  const band = exposingRange(contrasts, peak);
  const giveaway = { band, indicator: INDICATORS[indicator] };
  const isAbove = Number(contrast > 0);
  const cause =
    indicator === losses.length - 1 && observer === 'thermal' ? 'its temperature' : WHAT_DIFFERS[indicator];

  if (sizes[peak] <= 1) {
    const advice =
      indicator === TEXTURE
        ? TEXTURE_ADVICE
        : 'Use a cover made for this kind of ground, or garnish it with what grows there.';
    return {
      giveaway,
      advice,
      finding: `No one band shows it, but ${indicator === losses.length - 1 ? 'its pattern over the bands' : cause} does; ${band} shows most.`,
    };
  }
  const direction = (observer === 'thermal' ? ['colder', 'warmer'] : ['darker', 'brighter'])[isAbove];
  const multiple = sizes[peak] > LARGEST_MULTIPLE ? `over ${LARGEST_MULTIPLE}` : sizes[peak].toFixed(1);
  return {
    giveaway,
    finding: `In ${band} it is ${direction} than its surroundings, by ${multiple} times the natural variation. ${cause[0].toUpperCase()}${cause.slice(1)} gives it away.`,
    advice: indicator === TEXTURE ? TEXTURE_ADVICE : ADVICE[observer ?? 'unknown'][isAbove],
  };
}
