import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = {
  label: 'Classify',
  order: 65,
  aside: 'Map the land cover of a whole scene',
  View: lazy(() => import('./classify')),
};

export default screen;
