/** The second click may land on what the first brought up, such as a dialog's backdrop. */
const ACTS = 'button, a, [role=menuitem], [role=option], .mantine-Overlay-root';

/** From now on a double click does a thing once, but on a control with `data-repeats`, such as Zoom in. */
export function ignoreSecondClicks(): void {
  function screen(event: MouseEvent): void {
    const control = (event.target as Element).closest(ACTS);
    // `detail` counts the clicks of a run by the system's own double-click time. A key gives 0.
    const isSecond = event.detail > 0 && event.detail % 2 === 0;
    if (!isSecond || !control || control.matches('[data-repeats]')) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener('click', screen, { capture: true });
}
