/** Where the window finds the screens, and under it the engine. */
export const HOME_URL = 'app://bandsight/';
