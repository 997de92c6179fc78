import { ALIKE, type Traits, traitsOf, unlikeness } from './likeness';
import { type ListedObject, type ListedView, wasRejected } from './objects';

/** The strongest this many of each verdict are learned from, which keeps a list of thousands quick. */
const MOST_EXAMPLES = 100;
/** As much likeness as this to either verdict is assumed of every object, so that one far example moves nothing. */
const PRIOR = 0.15;
/** Ranks are counted from here, so that the first few are not out of all reach of the others. */
const FIRST_RANK = 4;

const known = new WeakMap<ListedView, Traits>();

function traitsOfObject({ views: [strongest] }: ListedObject): Traits {
  const traits = known.get(strongest) ?? traitsOf(strongest);
  known.set(strongest, traits);
  return traits;
}

function likeness(traits: Traits, examples: Traits[]): number {
  let sum = PRIOR;
  for (const example of examples) {
    const far = (unlikeness(traits, example) / ALIKE) ** 2;
    sum += 1 / (1 + far * far);
  }
  return sum;
}

const byScore = (a: ListedObject, b: ListedObject): number =>
  (b.score ?? Number.MAX_VALUE) - (a.score ?? Number.MAX_VALUE) || a.number - b.number;

/** Targets of an earlier flight lead, and what was rejected there comes last. */
function tierOf(object: ListedObject): number {
  if (object.verdict !== 'open') return 0;
  if (object.earlier?.verdict === 'confirmed') return 1;
  return wasRejected(object) ? 3 : 2;
}

/**
 * Some objects in the order in which to review them, with those that have a verdict first. An object's odds fall with
 * its rank, and are multiplied by how much more it is like those of `all` that were confirmed than like the rejected.
 */
export function reviewOrder<Listed extends ListedObject>(objects: Listed[], all: Listed[]): Listed[] {
  const [confirmed, rejected] = (['confirmed', 'rejected'] as const).map((wanted) =>
    all
      .filter(({ verdict }) => verdict === wanted)
      .sort(byScore)
      .slice(0, MOST_EXAMPLES)
      .map(traitsOfObject),
  );
  return objects
    .toSorted(byScore)
    .map((object, rank) => {
      const traits = traitsOfObject(object);
      const lift = object.verdict === 'open' ? likeness(traits, confirmed) / likeness(traits, rejected) : 1;
      return { object, tier: tierOf(object), odds: lift / (FIRST_RANK + rank) };
    })
    .sort((a, b) => a.tier - b.tier || b.odds - a.odds)
    .map(({ object }) => object);
}
