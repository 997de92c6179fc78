import { contrastChart, indicatorChart } from '#main/charts/grading';
import { spectrumChart } from '#main/charts/visibility';
import type { Band } from '#main/model/band';
import type { GradedTarget } from '#main/model/grade';
import type { TargetVisibility } from '#main/model/visibility';
import type { Block } from '../document/blocks';
import { drawnCharts } from '../document/drawings';

/** The charts of a target's page. They are the report's slowest part, so each scene's worker draws its own. */
export function targetCharts(graded: GradedTarget, visibility: TargetVisibility, bands: Band[]): Block[] {
  return [
    drawnCharts(135, [
      {
        caption: 'Spectrum, against the ring of ground around it',
        option: spectrumChart(visibility, bands, 'ring'),
      },
      { caption: 'What each band shows', option: contrastChart(graded) },
    ]),
    drawnCharts(90, [{ caption: 'Indicators', option: indicatorChart(graded) }]),
  ];
}
