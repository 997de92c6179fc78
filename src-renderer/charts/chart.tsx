import { useComputedColorScheme } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ECElementEvent, ECharts, EChartsOption } from 'echarts';
import { type ReactElement, useEffect, useState } from 'react';
import { chartTheme } from '#main/shared/charts/theme';

interface ChartProps {
  /** What the chart shows, for a screen reader. */
  label: string;
  /** From `src-main/charts/`, which reports share. */
  option: EChartsOption;
  height: number | string;
  onClick?(event: ECElementEvent): void;
}

export function Chart({ label, option, height, onClick }: ChartProps): ReactElement {
  const { ref, ...size } = useElementSize<HTMLDivElement>();
  const [element, setElement] = useState<HTMLDivElement | null>(null);
  const [chart, setChart] = useState<ECharts>();
  const scheme = useComputedColorScheme();

  useEffect(() => {
    if (!element) return;
    // ECharts is large, so the map never waits for it.
    const created = import('echarts').then(({ init }) =>
      init(element, chartTheme(scheme, 'Inter Variable'), { renderer: 'svg', width: 300, height: 150 }),
    );
    void created.then(setChart);
    return () => void created.then((old) => old.dispose());
  }, [element, scheme]);

  useEffect(() => {
    if (chart && !chart.isDisposed() && size.width > 0)
      chart.resize({ width: size.width, height: size.height });
  }, [chart, size.width, size.height]);

  useEffect(() => {
    if (!chart || chart.isDisposed()) return;
    chart.setOption(option, { notMerge: true, lazyUpdate: true });
    chart.off('click');
    if (onClick) chart.on('click', onClick);
  }, [chart, option, onClick]);

  return (
    <div ref={ref} role="img" aria-label={label} style={{ height, position: 'relative', overflow: 'hidden' }}>
      <div ref={setElement} style={{ position: 'absolute', inset: 0 }} />
    </div>
  );
}
