import type { Aperture } from '#main/model/aperture-layout';
import type { SensorDesign } from '#main/model/sensor';
import { designSheet } from '#main/report/design-sheet';
import { toPdf } from '#main/report/document/write-pdf';
import { defineTask } from '../../task';

export default defineTask(
  'sensor/sheet',
  ({ design, aperture }: { design: SensorDesign; aperture: Aperture }): Promise<Uint8Array> =>
    toPdf(designSheet(design, aperture)),
);
