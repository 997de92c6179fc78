import { lazy } from 'react';
import type { Screen } from '../shell/screens';

const screen: Screen = { label: 'Flights', order: 0, View: lazy(() => import('./flights')) };

export default screen;
