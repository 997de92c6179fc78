let collator: Intl.Collator | undefined;

/** Compares names so that "2" comes before "10". */
export function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}
