/** Memory is counted in bytes, and spoken of in decimal megabytes. */
export const MB = 1e6;
