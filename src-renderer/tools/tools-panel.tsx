import type { ReactElement } from 'react';
import type { OpenScene } from '../gallery/scenes';
import { Alignment } from './alignment';
import { BandMaths } from './band-maths';
import { Cut } from './cut';

export default function ToolsPanel({ scene }: { scene: OpenScene }): ReactElement {
  return (
    <>
      <BandMaths scene={scene} />
      <Alignment key={scene.id} scene={scene} />
      <Cut scene={scene} />
    </>
  );
}
