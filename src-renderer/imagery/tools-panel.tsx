import type { ReactElement } from 'react';
import { Alignment } from './alignment';
import { BandMaths } from './band-maths';
import { Calibration } from './calibration';
import { CutTool } from './cut';
import { OtherLenses } from './other-lenses';
import type { OpenScene } from './scenes';

export default function ToolsPanel({ scene }: { scene: OpenScene }): ReactElement {
  return (
    <>
      <BandMaths scene={scene} />
      <Calibration scene={scene} />
      <OtherLenses scene={scene} />
      <Alignment key={scene.id} scene={scene} />
      <CutTool scene={scene} />
    </>
  );
}
