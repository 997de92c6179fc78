import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Reports', order: 30, View: lazy(() => import('./reports')), readOnly: true };

export default screen;
