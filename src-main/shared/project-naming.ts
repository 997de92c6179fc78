/** A request names its project by this header or, where it cannot set one, by this parameter of its query. */
export const PROJECT_HEADER = 'x-bandsight-project';
export const PROJECT_PARAMETER = 'project';

/** The status of a request whose project is no longer the open one. */
export const OTHER_PROJECT = 412;

/** A project's database. SQLite's journals and our backups have names that start with this. */
export const DATABASE_FILE = 'project.bandsight';
