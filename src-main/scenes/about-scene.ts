import { InputError } from '#main/shared/input-error';

/** Puts the scene's name before the cause of any bad input that the work meets. */
export function aboutScene<Result>(name: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    throw error instanceof InputError && !error.message.includes(name)
      ? new InputError(`${name}: ${error.message}`)
      : error;
  });
}
