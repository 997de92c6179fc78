import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Change', order: 15, View: lazy(() => import('./change')) };

export default screen;
