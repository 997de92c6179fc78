import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = {
  label: 'Sensor',
  order: 70,
  aside: 'Choose the channels of a new camera',
  View: lazy(() => import('./sensor')),
};

export default screen;
