import { designSheet } from '#main/report/design-sheet';
import { toPdf } from '#main/report/document/write-pdf';
import { defineTask } from '#main/runtime/task';
import { MB } from '#main/shared/bytes';
import type { Aperture } from '#main/shared/sensor/aperture-layout';
import type { SensorDesign } from '#main/shared/sensor/sensor';

export default defineTask(
  'sensor/sheet',
  ({ design, aperture }: { design: SensorDesign; aperture: Aperture }): Promise<Uint8Array> =>
    toPdf(designSheet(design, aperture)),
  { lane: 'long', memory: { working: 120 * MB } },
);
