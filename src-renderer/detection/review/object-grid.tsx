import './review.css';
import { Box, SegmentedControl, Text } from '@mantine/core';
import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { type ListedObject, wasRejected } from '#main/shared/detection/objects';
import { chooseView, PARTS, type Part, type Review } from './use-review';
import { useReviewKeys } from './use-review-keys';
import { VERDICTS } from './verdicts';
import { ViewChip } from './view-chips';

const LEAST_SIDE = 92;
const CAPTION_HEIGHT = 17;

function captionOf(object: ListedObject): string {
  const { verdict, className, change, moved, earlier, views, looks } = object;
  if (verdict === 'confirmed') return [className, change?.kind].filter(Boolean).join(', ');
  if (change) return change.kind;
  if (wasRejected(object)) return 'rejected before';
  if (earlier?.verdict === 'confirmed') return `was ${earlier.className}`;
  if (moved) return 'moved';
  return looks > 1 ? `seen ${views.length}/${looks}` : '';
}

const Cell = memo(function Cell({ object, isCurrent }: { object: ListedObject; isCurrent: boolean }) {
  const { number, verdict, views } = object;
  const { label, colour, sign } = VERDICTS[verdict];
  return (
    <button
      type="button"
      className="object-cell"
      tabIndex={isCurrent ? 0 : -1}
      aria-label={`Object ${number}: ${label}`}
      aria-current={isCurrent}
      data-faded={verdict === 'rejected' || (verdict === 'open' && wasRejected(object)) || undefined}
      onClick={() => chooseView(views[0].id)}
    >
      <ViewChip view={views[0]} />
      {sign && (
        <span className="object-sign" style={{ background: colour }}>
          {sign}
        </span>
      )}
      <span className="object-caption">
        <b>{number}</b>
        <span>{captionOf(object)}</span>
      </span>
    </button>
  );
});

interface ObjectGridProps {
  review: Review;
  /** What to say where the short list holds nothing. */
  empty: string;
  /** Stands beneath the chips, such as how much ground was searched. */
  children?: ReactNode;
}

/** The chips of a list, with the keys of its review. Only the rows in view exist. */
export function ObjectGrid({ review, empty, children }: ObjectGridProps): ReactElement {
  const { objects, shown, current, part, showPart } = review;
  const { ref: measured, width } = useElementSize<HTMLDivElement>();
  const scroller = useRef<HTMLDivElement>(null);
  const columns = Math.max(1, Math.floor(width / LEAST_SIDE));
  const rowHeight = Math.max(LEAST_SIDE, Math.floor(width / columns)) + CAPTION_HEIGHT;
  const rows = useVirtualizer({
    count: width > 0 ? Math.ceil(shown.length / columns) : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 1,
  });
  const row = current && width > 0 ? Math.floor(shown.indexOf(current) / columns) : -1;
  // The rows are laid out again when their height changes.
  useEffect(() => rows.measure(), [rows, rowHeight]);
  useEffect(() => {
    if (row >= 0) rows.scrollToIndex(row);
  }, [row, rows]);
  useReviewKeys(review, columns);

  const parts = (Object.keys(PARTS) as Part[]).map((value) => ({
    value,
    label: `${value} ${objects.filter(PARTS[value]).length.toLocaleString('en')}`,
  }));
  const nothing = {
    'Short list': empty,
    Confirmed: 'Nothing has been confirmed yet.',
    'The rest': 'There are no more.',
  };
  return (
    <section className="object-grid" aria-label="Objects">
      <div className="bar">
        <SegmentedControl
          aria-label="Part of the list"
          flex={1}
          data={parts}
          value={part}
          styles={{ label: { paddingInline: 4 } }}
          onChange={(value) => showPart(value as Part)}
        />
      </div>
      <div ref={useMergedRef(measured, scroller)} className="object-scroller">
        {shown.length === 0 && (
          <Text c="dimmed" p="sm">
            {nothing[part]}
          </Text>
        )}
        <Box pos="relative" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              className="object-row"
              style={{ top: start, gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
            >
              {shown.slice(index * columns, (index + 1) * columns).map((object) => (
                <Cell key={object.id} object={object} isCurrent={object === current} />
              ))}
            </div>
          ))}
        </Box>
      </div>
      {children}
    </section>
  );
}
