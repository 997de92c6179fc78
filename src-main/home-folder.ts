import envPaths from 'env-paths';

/** Where Bandsight keeps what belongs to the user and to no project. */
export function homeFolder(): string {
  return process.env.BANDSIGHT_HOME || envPaths('bandsight', { suffix: '' }).data;
}
