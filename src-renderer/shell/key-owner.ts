/** A menu or list that is open, or a popover that holds the focus, has all the keys. */
const OPEN_LAYER = '[role=dialog], [role=menu], [role=listbox]';
const TYPED_IN =
  'textarea, select, input:not([type=radio], [type=checkbox], [readonly]), input[data-expanded]';
/** The keys that edit a field's text when Ctrl is held. */
const EDITS_TEXT = /^([acvxyz]|Arrow.*|Backspace|Delete|Home|End)$/i;
const PRESSED_KEYS = /^(Enter| )$/;
const MOVING_KEYS = /^(Arrow.*|Home|End|Page.*)$/;
const MOVED_BY_KEYS = '[role=slider], [role=tab], [type=radio], input[readonly]';

/** A click leaves the focus on a control by the way. Tab puts it there on purpose. */
let isFocusMeant = false;
window.addEventListener(
  'pointerdown',
  () => {
    isFocusMeant = false;
  },
  { capture: true },
);
window.addEventListener(
  'keydown',
  ({ key }) => {
    isFocusMeant ||= key === 'Tab';
  },
  { capture: true },
);

/** A field with nothing unsaved has no typing to take back, so Undo there undoes the last edit. */
export function holdsTyping(element: Element | null): boolean {
  return !!element?.matches(TYPED_IN) && !element.matches('select, [data-saved]');
}

/** Whether a key belongs to a control, and is no shortcut. Only typing, Tab or an open layer gives a control keys. */
export function isForControl(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey) return EDITS_TEXT.test(event.key) && holdsTyping(target);
  if (target.matches(TYPED_IN) || target.closest(OPEN_LAYER)) return true;
  // A dialog loses the focus when the button that had it goes.
  if (document.querySelector('[aria-modal=true]')) return true;
  if (!isFocusMeant) return false;
  if (PRESSED_KEYS.test(event.key)) return target.matches('button, a, input');
  return MOVING_KEYS.test(event.key) && target.matches(MOVED_BY_KEYS);
}

/** Takes the focus from a control that was only clicked, so that the key of a shortcut does not work it too. */
export function releaseClickedControl(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isShared = PRESSED_KEYS.test(event.key) || MOVING_KEYS.test(event.key);
  if (isFocusMeant || !isShared || target.matches(TYPED_IN)) return;
  event.stopPropagation();
  target.blur?.();
}

/** Gives the keys back to the screen, once the field that has them has dealt with this event. */
export function releaseKeys(): void {
  const field = document.activeElement as HTMLElement | null;
  setTimeout(() => field?.blur());
}
