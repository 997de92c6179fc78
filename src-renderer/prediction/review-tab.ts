import type { ReviewTab } from '../visibility/tabs';
import { PredictPanel } from './predict-panel';

const tab: ReviewTab = { label: 'Predict', order: 60, Panel: PredictPanel };

export default tab;
