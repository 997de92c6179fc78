import { useElementSize } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { inProject } from '../shell/api';

/** An A4 page and a scroll bar, px. */
const PAGE_WIDTH = 820;

/** A report's pages, made smaller where the window is too narrow for them. */
export function ReportPreview({ id }: { id: string }): ReactElement {
  const { ref, width } = useElementSize<HTMLDivElement>();
  const scale = Math.min(1, (width || PAGE_WIDTH) / PAGE_WIDTH);
  const side = `${100 / scale}%`;
  return (
    <div ref={ref} style={{ flex: 1, minHeight: 0, overflow: 'hidden' }}>
      <iframe
        title="Report"
        src={inProject(`reports/${id}/html`)}
        style={{
          display: 'block',
          width: side,
          height: side,
          scale,
          transformOrigin: '0 0',
          border: 0,
          colorScheme: 'light',
        }}
      />
    </div>
  );
}
