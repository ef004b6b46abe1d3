import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readYamlDocuments, writeYaml, YamlError } from './yaml.ts';

const read = (text) => readYamlDocuments(text).map(({ json }) => json);

// Each expectation is what kubectl 1.34 gives for the same text.
test.for([
  ['[0644, 0o644, 0x1F, 0b11, 1_000, +12, 089]', [420, 420, 31, 3, 1000, 12, 89]],
  ['[1e3, .5, 1., -.5e1, 9223372036854775807]', [1000, 0.5, 1, -5, 9223372036854775807n]],
  ['[y, N, yes, On, off, yEs, ~, NULL, "no"]', [true, false, true, true, false, 'yEs', null, null, 'no']],
  ['[1:30, 2001-01-01, _1, 1e999, 1.2.3]', ['1:30', '2001-01-01', '_1', '1e999', '1.2.3']],
  ['{y: 1, off: 2, 0644: 3, 1.50: 4, 1e10: 5}', { true: 1, false: 2, 420: 3, 1.5: 4, '1e+10': 5 }],
  ['{a: 1, a: 2}', { a: 2 }],
  ['[!!binary aGk=, !mine 12, !!str 12, !!int "12", !!set {a}]', ['hi', '12', '12', 12, { a: null }]],
  ['{a: 1, <<: {a: 2, b: 2}, b: 3}', { a: 2, b: 3 }],
  ['{<<: [{a: 1}, {a: 2, b: 2}], "<<": 3}', { a: 1, b: 2, '<<': 3 }],
  ['[&a {b: 1}, *a]', [{ b: 1 }, { b: 1 }]],
  ['v:\n  k: [\n  a,\n{b: c\nd}\n]\n  z: e\n   f', { v: { k: ['a', { b: 'c d' }], z: 'e f' } }],
  ['v:\n- "a\nb"\n- \'c\n\td\'\n- |\n  e\n- f', { v: ['a b', 'c d', 'e\n', 'f'] }],
  ['a: [cat, -]#c\nb: "it\\\'s \\\\\'"#c', { a: ['cat', '-'], b: "it's \\'" }],
  ['a: [-, {b: -}]\n"c": "d\n"\n"e": |\n [f\ng: [\n]', { a: ['-', { b: '-' }], c: 'd ', e: '[f\n', g: [] }],
  ['a: 1\rb: |\r  x\r  z\r', { a: 1, b: 'x\nz\n' }],
])('%s is read as kubectl reads it', ([text, json]) => {
  expect(read(text)).toEqual([json]);
});

test('a byte-order mark, Windows line ends and empty documents change nothing', () => {
  expect(read('\ufeff---\r\n# nothing\r\n---\r\na: |\r\n  x\r\n  z\r\n')).toEqual([{ a: 'x\nz\n' }]);
});

function errorOf(text) {
  try {
    return read(text);
  } catch (error) {
    return error;
  }
}

test.for([
  'a: "hunter2',
  'a: *hunter2',
  'a: !!int hunter2',
  'a: "\\hunter2"',
  '{[hunter2]: 1}',
  'a: ]hunter2',
  'a: .inf',
  '&a [*a]',
])('%s is refused without being quoted', (text) => {
  const error = errorOf(text);
  expect(error).toBeInstanceOf(YamlError);
  expect(error.limit).toBe(false);
  expect(error.message).not.toContain('hunter');
});

test.for(['a: "b\nc: d\n', "a: 'b\nc: d\n", 'a: [b\nc: [d]\n', 'a: {b: 1\n---\nc: d\n'])(
  'what %j leaves open is shown where it opens',
  (text) => {
    expect(errorOf(text)).toMatchObject({ offset: 3, message: expect.stringContaining('never closed') });
  },
);

test.for([
  ['a: "\\\'\\q"', 6],
  ['a: "\\\'"\nb: @', 11],
  ['- a\nb\n]', 4],
])('the first fault of %j is at %i', ([text, offset]) => {
  expect(errorOf(text)).toMatchObject({ offset });
});

test('alias bombs and deep nesting are limits', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `- &a${n + 1} [${Array(9).fill(`*a${n}`).join()}]`);
  for (const text of [`- &a0 x\n${levels.join('\n')}`, '['.repeat(100_000), '- '.repeat(100_000)]) {
    expect(errorOf(text)).toMatchObject({ limit: true });
  }
});

test('what is written reads back the same', async () => {
  const awkward = [
    'no',
    '0644',
    '1e3',
    '<<',
    '-',
    ': ',
    ' #',
    '\n',
    ' ',
    '\t',
    '---',
    '\u0085',
    '\u2028',
    '"',
    'a',
    '😀',
    '~',
  ];
  const text = fc.array(fc.constantFrom(...awkward), { maxLength: 4 }).map((parts) => parts.join(''));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constantFrom(null, true, -7, 0.5, 1e-7, 1e30, 2n ** 60n, 'k'.repeat(1100)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.oneof(text, fc.constant('k'.repeat(1100))), tie('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const property = fc.property(value, (json) => {
    expect(read(writeYaml(json))).toEqual(json === null ? [] : [json]);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
