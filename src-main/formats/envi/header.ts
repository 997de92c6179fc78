import { readFile, stat } from 'node:fs/promises';
import { InputError } from '#main/shared/input-error';

const MAX_HEADER_BYTES = 16 * 2 ** 20;

/** Values without their braces, by key in lower case with single spaces. */
export type EnviHeader = Map<string, string>;

function parseEnviHeader(path: string, text: string): EnviHeader {
  const [magic, ...lines] = text.trimStart().split(/\r\n?|\n/);
  if (!/^ENVI/i.test(magic)) throw new InputError(`${path}: not an ENVI header, which starts with "ENVI".`);
  const kept = lines.filter((line) => !line.trimStart().startsWith(';'));
  const header: EnviHeader = new Map();
  for (let at = 0; at < kept.length; at++) {
    const equals = kept[at].indexOf('=');
    if (equals < 0) continue;
    const key = kept[at]
      .slice(0, equals)
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/g, ' ');
    const parts = [kept[at].slice(equals + 1).trim()];
    if (parts[0] === '' && kept[at + 1]?.trimStart().startsWith('{')) parts[0] = kept[++at].trim();
    while (parts[0].startsWith('{') && !kept[at].includes('}')) {
      if (++at === kept.length) throw new InputError(`${path}: the brace after "${key}" is never closed.`);
      parts.push(kept[at]);
    }
    const joined = parts.join('\n');
    const value = (joined.startsWith('{') ? joined.slice(1, joined.lastIndexOf('}')) : joined).trim();
    if (value) header.set(key, value);
  }
  return header;
}

export async function readEnviHeader(path: string): Promise<EnviHeader> {
  if ((await stat(path)).size > MAX_HEADER_BYTES) throw new InputError(`${path}: a header may hold 16 MB.`);
  return parseEnviHeader(path, await readFile(path, 'utf8'));
}

export function listIn(header: EnviHeader, key: string): string[] {
  return (
    header
      .get(key)
      ?.split(',')
      .map((item) => item.trim()) ?? []
  );
}
