import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Grades', order: 20, View: lazy(() => import('./grades')) };

export default screen;
