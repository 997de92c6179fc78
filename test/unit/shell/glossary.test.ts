import { expect, test } from 'vitest';
import { termFinder } from '../../../src-renderer/shell/glossary';

const termsIn = (text, screen) => termFinder(screen)(text).map(({ start, end }) => text.slice(start, end));

test('terms are found as whole words, in the plural and with a capital, but not within a name', () => {
  expect(termsIn('Albedos for NIR and GNDVI, not IMG_NIR or NIRVANA', 'flights')).toEqual([
    'Albedos',
    'NIR',
    'GNDVI',
  ]);
  expect(termsIn('MOG2 mask', 'video')).toEqual(['MOG2', 'mask']);
  expect(termsIn('IR-MAD', 'change')).toEqual(['IR-MAD']);
});

test('a word has the meaning of the screen that it stands on', () => {
  const meaningOn = (screen) => termFinder(screen)('Score 4.2')[0]?.meaning;
  expect(meaningOn('grading')).toContain('A, concealed');
  expect(meaningOn('detection')).toContain('stands out');
  expect(meaningOn('sensor')).toBeUndefined();
});
