import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Video', order: 80, View: lazy(() => import('./video')) };

export default screen;
