import { groupBy } from '#main/shared/group-by';
import type { Random } from '#main/shared/random';
import { allRows } from './features';

/** Rows to fit on and rows to judge on, each ascending. */
export interface Split {
  train: Int32Array;
  test: Int32Array;
}

type Keys = ArrayLike<string | number>;

export interface SplitOptions {
  /** Rows of one group, such as a site or a polygon, stay on one side. Without groups the split is random. */
  groups?: Keys;
  /** Each stratum, such as a class, is divided on its own. A group is in the stratum of its first row. */
  strata?: Keys;
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  const order = [...items];
  for (let i = order.length - 1; i > 0; i--) {
    const pick = Math.floor(random() * (i + 1));
    [order[i], order[pick]] = [order[pick], order[i]];
  }
  return order;
}

/** For each stratum, the rows of each of its groups, in random order. */
function shuffledGroups(count: number, { groups, strata }: SplitOptions, random: Random): number[][][] {
  const members = groupBy(allRows(count), (row) => groups?.[row] ?? row).values();
  return [...groupBy(members, ([row]) => strata?.[row] ?? 0).values()].map((stratum) =>
    shuffled(stratum, random),
  );
}

function splitOff(count: number, test: number[]): Split {
  const held = new Set(test);
  return { train: allRows(count).filter((row) => !held.has(row)), test: Int32Array.from(test).sort() };
}

/** About `testShare` of the rows held out. A stratum with several groups is on both sides; a lone group trains. */
export function holdOut(count: number, testShare: number, random: Random, options: SplitOptions = {}): Split {
  const test = shuffledGroups(count, options, random).flatMap((stratum) => {
    let wanted = testShare * stratum.reduce((sum, rows) => sum + rows.length, 0);
    return stratum.slice(1).flatMap((rows, index) => {
      if (index > 0 && rows.length / 2 > wanted) return [];
      wanted -= rows.length;
      return rows;
    });
  });
  return splitOff(count, test);
}

/** Cross-validation: each row is tested once, in folds of like size. There are fewer where groups are few. */
export function folds(count: number, foldCount: number, random: Random, options: SplitOptions = {}): Split[] {
  const tests = Array.from({ length: foldCount }, (): number[] => []);
  for (const stratum of shuffledGroups(count, options, random)) {
    const shares = tests.map((rows) => ({ rows, ofStratum: 0 }));
    for (const group of stratum.sort((a, b) => b.length - a.length)) {
      const [emptiest] = shares.sort((a, b) => a.ofStratum - b.ofStratum || a.rows.length - b.rows.length);
      emptiest.ofStratum += group.length;
      for (const row of group) emptiest.rows.push(row);
    }
  }
  return tests.filter((rows) => rows.length > 0).map((rows) => splitOff(count, rows));
}
