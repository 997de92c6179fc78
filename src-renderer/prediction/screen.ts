import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = {
  label: 'Training',
  order: 60,
  aside: 'Teach a model which band to look in',
  View: lazy(async () => ({ default: (await import('./training')).Training })),
};

export default screen;
