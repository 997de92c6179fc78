import type { ReactElement } from 'react';
import type { OpenScene } from '../gallery/scenes';
import { BandMaths } from './band-maths';

export default function ToolsPanel({ scene }: { scene: OpenScene }): ReactElement {
  return <BandMaths scene={scene} />;
}
