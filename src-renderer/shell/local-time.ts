/** A moment by this computer's clock, as "2026-06-03 14:30". Swedish writes the year first. */
export function localTime(moment: string): string {
  return new Date(moment).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
}
