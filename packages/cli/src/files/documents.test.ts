import { expect, test } from 'vitest';
import { documentsOf } from './documents.ts';

test('a document of too many tokens is refused before it is parsed', () => {
  // The parser would stop at the bracket.
  const text = `]\n[${'1,'.repeat(1_400_000)}]`;
  expect(() => documentsOf({ name: 'f.yaml', text })).toThrow('may have 4000000 tokens');
});
