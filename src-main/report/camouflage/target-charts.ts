import type { Band } from '#main/shared/band';
import { contrastChart, indicatorChart } from '#main/shared/grading/charts';
import { type GradedTarget, OBSERVERS, type Observer } from '#main/shared/grading/grade';
import { spectrumChart } from '#main/shared/visibility/charts';
import type { TargetVisibility } from '#main/shared/visibility/visibility';
import type { Block } from '../document/blocks';
import { drawnCharts } from '../document/drawings';

/** The annex's charts of one target. They are the report's slowest part, so each scene's worker draws its own. */
export function targetCharts(
  graded: GradedTarget,
  observer: Observer,
  visibility: TargetVisibility,
  bands: Band[],
): Block[] {
  return [
    drawnCharts(135, [
      {
        caption: 'Spectrum, against the ring of ground around it',
        option: spectrumChart(visibility, bands, 'ring'),
      },
      { caption: 'What each band shows', option: contrastChart(graded) },
    ]),
    drawnCharts(90, [
      {
        caption: `Indicators: ${OBSERVERS[observer].toLowerCase()}`,
        option: indicatorChart(graded.observers[observer] ?? graded),
      },
    ]),
  ];
}
