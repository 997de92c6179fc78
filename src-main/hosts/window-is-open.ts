/** The desktop host prints this, by which the command line tells a later crash from a failure to start. */
export const WINDOW_IS_OPEN = 'The Bandsight window is open.';
