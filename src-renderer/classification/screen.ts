import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Classify', order: 40, View: lazy(() => import('./classify')) };

export default screen;
