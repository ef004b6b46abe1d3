import { expect, test } from 'vitest';
import { compileBody } from './compile.ts';
import { describeParamFault } from './param-fault.ts';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const admit = (properties, params) => compileBody({ paramsSchema: object(properties) }).program.params!.admit(params);
const text = { type: 'string' };

test('defaults are filled in as in a CRD', () => {
  const size = object({ n: { type: 'integer', default: 1 } });
  const properties = {
    absent: size,
    defaulted: { ...size, default: {} },
    items: { type: 'array', items: size },
    nulled: { ...text, default: 'a' },
    nullable: { ...text, default: 'a', nullable: true },
    toString: text,
  };
  expect(admit(properties, { items: [{}, { n: 2 }], nulled: null, nullable: null })).toEqual({
    params: { defaulted: { n: 1 }, items: [{ n: 1 }, { n: 2 }], nulled: 'a', nullable: null },
    faults: [],
  });
});

test.each([
  [object({ host: text }), { hots: 'a' }, 'params.p.hots is not a parameter; did you mean "host"?'],
  [object({ host: text }), JSON.parse('{"__proto__": 1}'), 'params.p.__proto__ is not a parameter; there are: host'],
  [object({}, { required: ['constructor'] }), {}, 'params.p.constructor is required'],
  [text, 1, 'params.p must be string'],
  [{ enum: ['s', 'm'] }, 'l', 'allowed values: "s", "m"'],
  [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 0, 'must be > 0'],
  [{ 'x-kubernetes-int-or-string': true }, true, 'must be integer,string'],
  [{ ...text, pattern: '^(a+)+$' }, `${'a'.repeat(100)}!`, 'must match pattern'],
  [{ ...text, format: 'ipv4' }, '1.2.3', 'must match format "ipv4"'],
  [{ ...text, format: 'uri' }, 'a'.repeat(3000), 'more than 2048 characters'],
  [{ type: 'array', items: text, 'x-kubernetes-list-type': 'set' }, ['a', 'a'], 'must not repeat an item'],
  [
    {
      type: 'array',
      items: object({ name: text }),
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    },
    [{ name: 'a' }, { name: 'a' }],
    'must not repeat a name',
  ],
  [
    { type: 'number', 'x-kubernetes-validations': [{ rule: 'self * 2.0 < 1.0', message: 'too big' }] },
    1,
    'params.p: too big',
  ],
])('against %j there is one fault', (schema, value, message) => {
  expect(admit({ p: schema }, { p: value }).faults.map(describeParamFault)).toEqual([expect.stringContaining(message)]);
});

test('open maps, int64 and whole numbers pass', () => {
  const properties = {
    labels: { type: 'object', additionalProperties: text },
    free: object({ a: text }, { 'x-kubernetes-preserve-unknown-fields': true }),
    big: { type: 'integer', format: 'int64' },
    share: { type: 'number', 'x-kubernetes-validations': [{ rule: 'self * 2.0 < 1.0' }] },
  };
  const params = { labels: { any: 'x' }, free: { b: [null] }, big: 2n ** 62n, share: 0 };
  expect(admit(properties, params)).toEqual({ params, faults: [] });
});

test('params that are too many, with or without their defaults, are a limit', () => {
  const wide = object(Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`f${n}`, { default: n }])));
  expect(admit({ p: { type: 'array', items: text } }, { p: Array(300_000).fill(1) }).faults).toMatchObject([
    { kind: 'limit' },
  ]);
  expect(
    admit({ p: { type: 'array', items: wide } }, { p: Array.from({ length: 1000 }, () => ({})) }).faults,
  ).toMatchObject([{ kind: 'limit' }]);
});

test.each([
  [{ type: 'array' }, 'must have the type object'],
  [object({ a: { type: 'strnig' } }), 'not a valid schema'],
  [object({ a: { minimun: 1 } }), 'minimun'],
  [object({ a: { $ref: '#' } }), '$ref is not supported'],
  [object({ a: { ...text, pattern: '(?=a)' } }), 'not a valid schema'],
  [object({}, { 'x-kubernetes-validations': [{ rule: 'slef.a' }] }), 'unknown variable'],
])('the schema %j is refused', (paramsSchema, message) => {
  expect(compileBody({ paramsSchema }).faults).toMatchObject([{ message: expect.stringContaining(message) }]);
});
