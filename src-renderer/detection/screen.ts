import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Detect', order: 10, View: lazy(() => import('./detect')) };

export default screen;
