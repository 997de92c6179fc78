import type { Screen } from '../shell/screens';
import { Review } from './review';

// The first screen is not lazy: it is always needed.
const screen: Screen = { label: 'Review', order: 0, View: Review };

export default screen;
