import type { ReactNode } from 'react';
import type { OpenScene } from './scenes';

/** What a screen with several views gives each. */
export interface ViewProps {
  scene: OpenScene;
  /** The start of the toolbar, which switches between the views. */
  controls: ReactNode;
}
