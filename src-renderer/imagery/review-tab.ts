import { lazy } from 'react';
import type { ReviewTab } from '../visibility/tabs';

const tab: ReviewTab = { label: 'Tools', order: 90, Panel: lazy(() => import('./tools-panel')) };

export default tab;
