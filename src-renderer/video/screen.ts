import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = {
  label: 'Video',
  order: 80,
  aside: 'Find small aircraft in video of the sky',
  View: lazy(() => import('./video')),
};

export default screen;
