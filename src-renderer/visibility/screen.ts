import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = {
  label: 'Review',
  order: 18,
  View: lazy(async () => ({ default: (await import('./review')).Review })),
};

export default screen;
