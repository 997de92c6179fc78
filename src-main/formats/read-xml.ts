import type { XMLParser } from 'fast-xml-parser';
import { requireNow } from '#main/require-now';
import { InputError, messageOf } from '#main/shared/input-error';
import { readText } from './read-text';

/** Attributes are strings, children are lists under their name, and the text is `#text`. No namespace prefixes. */
export type XmlElement = { [name: string]: string | XmlElement[] | undefined };

/** Unless `isStrict`, it reads as much as it can of a document that is cut short. */
export function parseXml(text: string, isStrict: boolean = false): XmlElement {
  const Parser: typeof XMLParser = requireNow('fast-xml-parser').XMLParser;
  return new Parser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    removeNSPrefix: true,
    parseTagValue: false,
    htmlEntities: true,
    alwaysCreateTextNode: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  }).parse(text, isStrict);
}

export async function readXml(path: string): Promise<XmlElement> {
  const text = await readText(path);
  try {
    return parseXml(text);
  } catch (error) {
    throw new InputError(`${path}: the XML is damaged (${messageOf(error)}).`);
  }
}

export function childrenOf(parent: XmlElement, name: string): XmlElement[] {
  const children = parent[name];
  return Array.isArray(children) ? children : [];
}

/** Every element of that name, at any depth. */
export function elementsNamed(parent: XmlElement, name: string): XmlElement[] {
  return Object.entries(parent).flatMap(([key, children]) =>
    Array.isArray(children)
      ? key === name
        ? children
        : children.flatMap((child) => elementsNamed(child, name))
      : [],
  );
}

export function textOf(element: XmlElement | undefined, key: string = '#text'): string | undefined {
  const value = element?.[key];
  return Array.isArray(value) ? textOf(value[0]) : value;
}

export function escapeXml(text: string): string {
  const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  return text.replace(/[&<>"]/g, (character) => entities[character]).replace(/[^\P{Cc}\t\n\r]/gu, '');
}
