import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { bandsight } from '../support/cli';

const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
];
const textOf = (page) => readFileSync(page, 'utf8');
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** As GitHub names a heading. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, '')
    .replaceAll(' ', '-');

test.each(PAGES)('every link of %s leads to a file and a heading that exist', (page) => {
  const broken = found(textOf(page), /\]\((?!https:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split('#');
    const path = file ? join(dirname(page), file) : page;
    if (!existsSync(path)) return true;
    return (
      anchor &&
      !found(textOf(path), /^#+ (.+)$/gm)
        .map(anchorOf)
        .includes(anchor)
    );
  });
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  expect(PAGES.slice(1).filter((page) => !textOf('README.md').includes(`](${page}`))).toEqual([]);
});

test('the manual’s examples name only commands and options that exist', async () => {
  const examples = PAGES.flatMap((page) => found(textOf(page), /(?:^|`)bandsight ([a-z][^`\n]*)/gm));
  expect(examples.length).toBeGreaterThan(40);
  const helps = new Map();
  const unknown = [];
  for (const example of examples) {
    const [command] = /^(?:(?:sensor|video|index|project) )?[a-z]+/.exec(example);
    if (!helps.has(command)) helps.set(command, (await bandsight([...command.split(' '), '--help'])).stdout);
    const wanted = [
      `Usage: bandsight ${command} `,
      ...found(example, /(--[a-z-]+)/g).map((option) => `${option} `),
    ];
    unknown.push(
      ...wanted.flatMap((word) => (helps.get(command).includes(word) ? [] : `${command}: ${word}`)),
    );
  }
  expect(unknown).toEqual([]);
});
