import { InputError } from '#main/shared/input-error';
import { filtersForbidden, filtersMeant } from '#main/shared/sensor/filter-names';
import type { Constraints, Filter } from '#main/shared/sensor/sensor';
import { counted } from '#main/shared/wording';

/** Constraints in terms of positions in the list of filters. */
export interface Rules {
  count: number;
  required: number[];
  forbidden: number[];
  costs: number[];
  costLimit: number;
  /** Each passband's ends, where they may not overlap. */
  passbands: [number, number][] | null;
}

/** Whether a filter may join those chosen, leaving enough of the budget for the cheapest of the rest. */
export function mayAdd(
  { count, forbidden, costs, costLimit, passbands }: Rules,
  chosen: number[],
  filter: number,
): boolean {
  if (chosen.includes(filter) || forbidden.includes(filter)) return false;
  if (
    passbands &&
    chosen.some(
      (other) => passbands[other][0] < passbands[filter][1] && passbands[filter][0] < passbands[other][1],
    )
  )
    return false;
  if (costLimit === Infinity) return true;
  const taken = [...chosen, filter];
  const rest = costs
    .filter((_, other) => !taken.includes(other) && !forbidden.includes(other))
    .sort((a, b) => a - b);
  return (
    [...taken.map((at) => costs[at]), ...rest.slice(0, count - taken.length)].reduce(
      (sum, cost) => sum + cost,
    ) <=
    costLimit + 1e-9
  );
}

export function rulesFor(
  filters: Filter[],
  count: number,
  { required, forbidden, noOverlap, costLimit }: Constraints,
): Rules {
  const needed = required.flatMap((written) => {
    const found = filtersMeant(filters, written);
    if (found.length === 0)
      throw new InputError(`The required filter ${written} is not among the usable filters.`);
    return found;
  });
  const rules: Rules = {
    count,
    required: [...new Set(needed)],
    forbidden: [...new Set(forbidden.flatMap((written) => filtersForbidden(filters, written)))],
    costs: filters.map(({ cost }) => cost),
    costLimit: costLimit ?? Infinity,
    passbands: noOverlap
      ? filters.map(({ centreNm, widthNm }) => [centreNm - widthNm / 2, centreNm + widthNm / 2])
      : null,
  };
  const usable = filters.length - rules.forbidden.length;
  if (count > usable)
    throw new InputError(
      `${counted(count, 'channel')} were asked for, but there ${usable === 1 ? 'is' : 'are'} only ${counted(usable, 'usable filter')}.`,
    );
  const clash = rules.required.find(
    (filter, at) => at >= count || !mayAdd(rules, rules.required.slice(0, at), filter),
  );
  if (clash !== undefined)
    throw new InputError(
      `The required filter ${filters[clash].name} breaks another constraint, or is one channel too many.`,
    );
  return rules;
}

/** Adds, one at a time after the required ones, the allowed filter that scores highest beside those chosen. */
export function chooseGreedily(
  rules: Rules,
  scoresBeside: (chosen: number[], allowed: number[]) => number[],
): number[] {
  const chosen = [...rules.required];
  while (chosen.length < rules.count) {
    const allowed = [...rules.costs.keys()].filter((filter) => mayAdd(rules, chosen, filter));
    if (allowed.length === 0)
      throw new InputError(
        `The constraints leave room for ${counted(chosen.length, 'channel')}, not ${rules.count}.`,
      );
    const scores = scoresBeside(chosen, allowed);
    chosen.push(allowed[scores.reduce((best, score, at) => (score > scores[best] ? at : best), 0)]);
  }
  return chosen;
}

/** The benchmark: filters spread evenly through the catalogue. */
export function equidistant(filterCount: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) =>
    Math.round((count === 1 ? 0.5 : at / (count - 1)) * (filterCount - 1)),
  );
}

/** As near to equidistant as the constraints allow. */
export function spreadEvenly(rules: Rules): number[] {
  const places = equidistant(rules.costs.length, rules.count);
  const gap = (place: number, filters: number[]): number =>
    Math.min(rules.costs.length, ...filters.map((filter) => Math.abs(filter - place)));
  return chooseGreedily(rules, (chosen, allowed) => {
    const emptiest = places.reduce((a, b) => (gap(b, chosen) > gap(a, chosen) ? b : a));
    return allowed.map((filter) => -Math.abs(filter - emptiest));
  });
}
