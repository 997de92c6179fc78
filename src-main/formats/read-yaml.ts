import { InputError } from '#main/shared/input-error';
import { readText } from './read-text';

export async function readYaml(path: string): Promise<unknown> {
  const [text, { parse }] = await Promise.all([readText(path), import('yaml')]);
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new InputError(
      `${path}: not valid YAML. ${(error as Error).message.split('\n')[0].replace(/:$/, '.')}`,
    );
  }
}

/** The value under a key of a mapping, in any letter case. */
export function fieldOf(mapping: unknown, key: string): unknown {
  return Object.entries(mapping ?? {}).find(([name]) => name.trim().toLowerCase() === key)?.[1];
}
