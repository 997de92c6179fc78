import * as z from 'zod';
import { InputError } from './input-error';
import { DEFAULT_SEED } from './random';

type Issue = z.core.$ZodRawIssue;

const SHOWN_LENGTH = 40;

function shown(input: unknown): string {
  if (input === undefined || input === null || input === '') return 'nothing';
  if (Array.isArray(input)) return input.length === 0 ? 'none' : `${input.length} of them`;
  if (typeof input === 'object') return 'something else';
  return String(input).length > SHOWN_LENGTH ? `${String(input).length} characters` : String(input);
}

/** Every message has one shape: what was expected, for which setting, and what came. */
export function expecting(what: string, setting: string): { error(issue: Issue): string } {
  // A number in quotes would otherwise look like just what was expected.
  const note = (issue: Issue): string =>
    issue.code === 'invalid_type' &&
    typeof issue.input === 'string' &&
    /^-?[\d.]+$/.test(issue.input) &&
    !Number.isNaN(Number(issue.input))
      ? ' in quotes'
      : '';
  return { error: (issue) => `Expected ${what} for ${setting}, got ${shown(issue.input)}${note(issue)}.` };
}

export function wholeIn(setting: string, low: number, high: number): z.ZodNumber {
  const message = expecting(`a whole number from ${low} to ${high}`, setting);
  return z.number(message).int(message).min(low, message).max(high, message);
}

export function numberIn(setting: string, low: number, high: number): z.ZodNumber {
  const message = expecting(`a number from ${low} to ${high}`, setting);
  return z.number(message).min(low, message).max(high, message);
}

export function numberAbove(setting: string, low: number, high: number): z.ZodNumber {
  const message = expecting(`a number above ${low}, up to ${high},`, setting);
  return z.number(message).gt(low, message).max(high, message);
}

/** One of some names, which may be the keys of a table of their labels. */
export function oneOf<Name extends string>(
  setting: string,
  choices: readonly Name[] | Record<Name, unknown>,
): z.ZodEnum<{ [Each in Name]: Each }> {
  const names: Name[] = Array.isArray(choices) ? choices : (Object.keys(choices) as Name[]);
  return z.enum(names, expecting(`one of ${names.join(', ')}`, setting));
}

export function textIn(setting: string, fewest: number, most: number): z.ZodString {
  const message = expecting(
    fewest ? `${fewest} to ${most} characters` : `at most ${most} characters`,
    setting,
  );
  return z.string(message).trim().min(fewest, message).max(most, message);
}

/** A name that the user typed. */
export function nameOf(setting: string): z.ZodString {
  return textIn(setting, 1, 120);
}

export function listOf<Item extends z.ZodType>(
  setting: string,
  item: Item,
  fewest: number,
  most: number,
): z.ZodArray<Item> {
  const message = expecting(fewest ? `${fewest} to ${most}` : `at most ${most}`, setting);
  return z.array(item, message).min(fewest, message).max(most, message);
}

export const pathField = z.string().min(1, 'Choose a file or folder.');
export const colourField = z
  .string()
  .regex(/^#[\da-f]{6}$/i, expecting('six hexadecimal digits, as in #00ff88', 'the colour'));
export const seedField = wholeIn('the seed', 0, 2 ** 32 - 1).default(DEFAULT_SEED);
/** Bands and indices by name; null for all the scene's bands. */
export const bandsField = listOf('the bands', nameOf('a band'), 1, 4096).nullable().default(null);

const coordinate = numberIn('a pixel’s place', -1e8, 1e8);
export const pointField = z.tuple([coordinate, coordinate]);
export const outlineField = z
  .array(z.array(z.array(pointField).min(4, 'An outline needs three corners.')).min(1))
  .min(1);

/** For a field without a message of its own, such as one that no user types. */
function plainMessage(issue: Issue): string {
  const key = issue.path?.findLast((part) => typeof part === 'string') ?? 'the request';
  const setting = String(key).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  if (issue.code === 'unrecognized_keys') return `There is no setting called ${issue.keys.join(' or ')}.`;
  return expecting(
    issue.code === 'invalid_type' ? `a value of type ${issue.expected}` : 'another value',
    setting,
  ).error(issue);
}

/** A union's own message says only that no alternative fits. The one that got furthest says why. */
function firstCause(issue: z.core.$ZodIssue): string {
  const inner = issue.code === 'invalid_union' ? issue.errors.map(([first]) => first) : [];
  const [furthest] = inner.sort((a, b) => b.path.length - a.path.length);
  return furthest ? firstCause(furthest) : issue.message;
}

/** The settings with their defaults. Anything else is bad input, with the first cause. */
export function parseSettings<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(given, { error: plainMessage });
  if (error) throw new InputError(firstCause(error.issues[0]));
  return data;
}

/** The same for what a file holds. Its message also gives the keys that lead to the fault. */
export function parseSettingsFile<Schema extends z.ZodType>(
  schema: Schema,
  written: unknown,
  path: string,
): z.output<Schema> {
  if (written === null || written === undefined) throw new InputError(`${path}: the file is empty.`);
  const { data, error } = schema.safeParse(written, { error: plainMessage });
  if (!error) return data;
  const [issue] = error.issues;
  throw new InputError(
    `${path}${issue.path.length ? `, at ${issue.path.join('.')}` : ''}: ${firstCause(issue)}`,
  );
}
