import type { MapAccuracy } from '#main/shared/classification/classification';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

/** Cohen's kappa overall, and for each class its conditional kappa, as the map's user sees it (Congalton 1991). */
export function accuracyOf(classNames: string[], confusion: number[][]): MapAccuracy {
  const references = confusion.map(sum);
  const mapped = classNames.map((_, label) => sum(confusion.map((row) => row[label])));
  const right = classNames.map((_, label) => confusion[label][label]);
  const total = sum(references);
  const chance = references.map((count, label) => count * mapped[label]);
  return {
    classNames,
    confusion,
    overall: ratio(sum(right), total),
    kappa: ratio(total * sum(right) - sum(chance), total * total - sum(chance)),
    perClass: classNames.map((name, label) => ({
      name,
      producers: ratio(right[label], references[label]),
      // A class that the reference lacks could only ever be wrong, which says nothing of it.
      users: references[label] ? ratio(right[label], mapped[label]) : null,
      kappa: references[label]
        ? ratio(total * right[label] - chance[label], total * mapped[label] - chance[label])
        : null,
    })),
  };
}
