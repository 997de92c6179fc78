import { Tooltip } from '@mantine/core';
import { useDebouncedCallback, useMutationObserverTarget, useWindowEvent } from '@mantine/hooks';
import { type ReactElement, useMemo, useState } from 'react';
import { termFinder } from './glossary';
import { useScreen } from './screens';

/** The page is read once it has been still for this long, ms, so that no key waits for it. */
const STILL_MS = 250;
const CHANGES = { subtree: true, childList: true, characterData: true };
const UNEXPLAINED = '[role=tooltip], style, script, title';

interface ShownTerm {
  range: Range;
  meaning: string;
}

function shownTerms(termsIn: ReturnType<typeof termFinder>): ShownTerm[] {
  const terms: ShownTerm[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { start, end, meaning } of termsIn(text.nodeValue ?? '')) {
      if (text.parentElement?.closest(UNEXPLAINED) || !text.parentElement?.checkVisibility()) break;
      const range = new Range();
      range.setStart(text, start);
      range.setEnd(text, end);
      terms.push({ range, meaning });
    }
  }
  return terms;
}

function isPointedAt({ range }: ShownTerm, { target, clientX: x, clientY: y }: PointerEvent): boolean {
  return (
    (target as Element).contains(range.startContainer) &&
    [...range.getClientRects()].some(
      (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
    )
  );
}

/**
 * Gives the meaning of any term of the glossary that is pointed at, wherever it stands: in a table, a list of choices or a
 * sentence of the engine's. No screen has to mark its words, and the first use of each is underlined.
 */
export function TermTips(): ReactElement | null {
  const screen = useScreen(({ id }) => id);
  const termsIn = useMemo(() => termFinder(screen), [screen]);
  const [tip, setTip] = useState<{ meaning: string; box: DOMRect } | null>(null);

  const underline = useDebouncedCallback(() => {
    const firstUses = new Map(
      shownTerms(termsIn)
        .toReversed()
        .map(({ meaning, range }) => [meaning, range]),
    );
    CSS.highlights.set('term', new Highlight(...firstUses.values()));
  }, STILL_MS);
  useMutationObserverTarget(underline, CHANGES, document.body);

  const explain = useDebouncedCallback((pointer: PointerEvent) => {
    const term = shownTerms(termsIn).find((one) => isPointedAt(one, pointer));
    setTip(term ? { meaning: term.meaning, box: term.range.getBoundingClientRect() } : null);
  }, STILL_MS);
  function dismiss(): void {
    explain.cancel();
    setTip(null);
  }
  useWindowEvent('pointermove', explain);
  useWindowEvent('pointerdown', dismiss, { capture: true });
  useWindowEvent('keydown', dismiss, { capture: true });
  useWindowEvent('wheel', dismiss, { capture: true });

  if (!tip) return null;
  const { left, top, width, height } = tip.box;
  return (
    <Tooltip key={`${left} ${top}`} label={tip.meaning} opened zIndex={500}>
      <div style={{ position: 'fixed', left, top, width, height, pointerEvents: 'none' }} />
    </Tooltip>
  );
}
