import { categoryColour } from '../colour-ramps';

/** An ECharts theme, so that chart definitions carry no colours for text and lines. */
export function chartTheme(scheme: 'light' | 'dark', fontFamily: string): object {
  const [text, faint, rule, ground] =
    scheme === 'dark'
      ? ['#dde2ea', '#a0a9b8', '#2d343f', '#232932']
      : ['#1a1f26', '#586170', '#dfe3e9', '#ffffff'];
  const axis = {
    axisLine: { lineStyle: { color: faint } },
    axisTick: { show: false },
    axisLabel: { color: faint, fontSize: 11 },
    nameTextStyle: { color: faint, fontSize: 11 },
    splitLine: { lineStyle: { color: rule } },
  };
  return {
    animation: false,
    color: [4, 6, 1, 3, 0, 2, 5, 7].map((index) => categoryColour(index)),
    textStyle: { fontFamily, color: text },
    title: { textStyle: { color: text, fontSize: 13 } },
    ...Object.fromEntries(['bar', 'line', 'scatter'].map((series) => [series, { label: { color: text } }])),
    legend: { top: 0, itemWidth: 14, itemHeight: 8, textStyle: { color: text, fontSize: 11 } },
    visualMap: { textStyle: { color: faint, fontSize: 11 } },
    // Drawn text, never HTML: names are the user's.
    tooltip: {
      renderMode: 'richText',
      confine: true,
      backgroundColor: ground,
      borderColor: rule,
      textStyle: { color: text, fontSize: 11 },
    },
    grid: { left: 4, right: 10, top: 28, bottom: 4, outerBoundsMode: 'same' },
    categoryAxis: axis,
    valueAxis: axis,
    logAxis: axis,
  };
}
