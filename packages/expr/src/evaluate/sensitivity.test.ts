import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filled, outcome, resultOf, secret } from '../../test/outcome.ts';
import { Budget, compileTemplate, fromJson, UNKNOWN } from '../index.ts';
import { canonicalJson } from '../json.ts';
import { FAMILIES, shapeOf } from '../library/registry.ts';

const password = secret('hunter2');
const db = fromJson({ host: 'h', password: 'hunter2' }, { child: (key) => ({ sensitive: key === 'password' }) });
const variables = { password, db, data: secret({ hunter2: 'x' }), u: UNKNOWN };

describe('sensitivity is kept key by key', () => {
  test.for([
    ['db', [['password']]],
    ['[db.host, db.password + "!"]', [[1]]],
    ['toEnv({"db": db})', [['DB_PASSWORD']]],
    ['{"a": db}.deepMerge({"a": {"port": 1}}).merge({"b": 1})', [['a', 'password']]],
    ['db.transformMap(k, v, v.upperAscii())', [['password']]],
    ['([[password], ["a"]].flatten() + ["b"]).reverse()', [[2]]],
    ['[db].filter(x, x.host == "h").map(x, x.?password.orValue(""))', [[0]]],
    ['[size(db), has(db.password), true || password == ""]', []],
    ['[nonsensitive({"a": [db, data]}), checksum(password)]', []],
  ])('%s', ([source, paths]) => {
    expect(resultOf(outcome(source, variables)).sensitive).toEqual(paths);
  });

  test.for([
    'password == "a" ? 1 : 2',
    '["a", "b"].filter(x, x < password)',
    '[1, 2].sortBy(x, size(password) % x)',
    '[1, 2][size(password) % 2]',
    '{password: 1}',
    '[?data.?a]',
    'data.?a.orValue(1)',
    'has(data.a)',
    'data.map(k, 1)',
    'hash.sha256(password)',
    'json.encode(db)',
    'u + password',
  ])('all of %s is sensitive', (source) => {
    expect(resultOf(outcome(source, variables)).sensitive).toEqual([[]]);
  });

  test('a template reports what a secret left out, and a map with a secret key at its own path', () => {
    const tree = { a: { gone: '${data.?x}', kept: 1 }, b: { 'k-${password}': 1 }, c: 'x${password}' };
    expect(resultOf(filled(tree, variables))).toMatchObject({
      json: { a: { kept: 1 } },
      sensitive: [['a', 'gone'], ['b'], ['c']],
    });
  });

  test('what a secret left out of one value is still sensitive in the next', () => {
    const first = compileTemplate({ gone: '${data.?x}', kept: 1 }, { variables: new Set(['data']) });
    const value = resultOf(first.evaluate(() => variables.data, new Budget()));
    expect(resultOf(outcome('[value.kept, has(value.gone), size(value)]', { value })).sensitive).toEqual([[1], [2]]);
  });

  test.for(['{}[password]', 'data.absent', '{password: b""}', '["hunter" + "2"].map(x, x == password ? {}[x] : 1)'])(
    'the halt of %s names no secret',
    (source) => {
      const halt = outcome(source, variables);
      expect(halt.kind).not.toBe('value');
      expect(JSON.stringify(halt)).not.toContain('hunter2');
    },
  );
});

describe('a value that a secret chose', () => {
  const labelled = (label) => ({
    label,
    child: (key) => labelled(`${label}.${key}`),
    guard: (key) => (key === 'status' ? 1 : undefined),
  });
  const scope = { password, table: fromJson({ hunter2: { a: 1 }, other: { a: 1 } }, labelled('table')) };

  test.for([
    'table[password].absent',
    'table[password].status',
    'table.exists(k, k == password && table[k].absent)',
    'table.transformList(k, v, k == password, v.absent)',
    'table.map(k, k == password, {k: 1}.absent)',
  ])('is not named in the halt of %s', (source) => {
    const halt = outcome(source, scope);
    expect(halt.kind).toMatch(/missing|blocked/);
    expect(JSON.stringify(halt)).not.toContain('hunter2');
  });

  test('does not hide one that the source names', () => {
    expect(outcome('password != "" && table.other.b', scope)).toMatchObject({
      lens: { label: 'table.other' },
      keys: ['a'],
    });
  });
});

/** Two worlds that differ only in their secrets. Every secret text in the first has the marker in it. */
const MARKER = '73519';
const WORLDS = [
  {
    text: `x${MARKER}`,
    digits: MARKER,
    n: Number(MARKER),
    small: 1,
    real: 73519.5,
    yes: true,
    list: [MARKER, 'a'],
    numbers: [73519, 2],
    map: { [MARKER]: 1, a: MARKER },
    link: `https://h${MARKER}:1/${MARKER}?${MARKER}=1`,
    address: '10.0.0.1',
    range: '10.0.0.0/8',
    version: `1.2.${MARKER}`,
    encoded: 'NzM1MTk=',
  },
  {
    text: 'a',
    digits: '2',
    n: 0,
    small: 0,
    real: -1.5,
    yes: false,
    list: ['b'],
    numbers: [0],
    map: { b: 2 },
    link: '/',
    address: '::1',
    range: '::/0',
    version: '0.1.0',
    encoded: 'YQ==',
  },
].map((world) => ({ s: fromJson(world, { child: () => ({ sensitive: true, isReady: () => world.yes }) }) }));

/** Expressions of each type, all but the last of them from a secret. */
const ARGUMENTS = {
  bool: ['s.yes', 'true'],
  int: ['s.n', 's.small', '1'],
  uint: ['uint(s.n)', '1u'],
  double: ['s.real', '1.5'],
  string: [
    's.text',
    's.digits',
    's.link',
    's.address',
    's.range',
    's.version',
    's.encoded',
    '(s.digits + "s")',
    '("%" + s.text)',
    '("[(\\"" + s.text)',
    'string(timestamp(s.n))',
    'string(s.yes)',
    '(s.yes ? "UTC" : "+01:00")',
    '"a"',
  ],
  bytes: ['bytes(s.text)', 'b"a"'],
  list: ['s.list', 's.numbers', '[s.text, "a"]', '[1, s.small]', '[s.list, [s.n]]', '[s.map.?a]', '["a", "b"]'],
  map: ['s.map', '{"a": s.text}', '{"a": s.map}', '{s.text: 1}', '{"a": {"a": 1}}'],
  optional_type: ['s.map.?a', 'optional.of(s.text)', 'optional.none()'],
  'google.protobuf.Timestamp': ['timestamp(s.n * 1000)', 'timestamp(0)'],
  'google.protobuf.Duration': ['duration(s.digits + "s")', 'duration("1s")'],
  'kubernetes.URL': ['url(s.link)', 'url("/a")'],
  'net.IP': ['ip(s.address)', 'ip("10.0.0.1")'],
  'net.CIDR': ['cidr(s.range)', 'cidr("10.0.0.0/8")'],
  'kubernetes.Quantity': ['quantity(s.digits)', 'quantity("9")'],
  'kubernetes.Semver': ['semver(s.version)', 'semver("1.0.0")'],
};
const ANY = Object.values(ARGUMENTS).flat();
const ofTypes = (types) => fc.constantFrom(...types.flatMap((type) => ARGUMENTS[type] ?? ANY));

function callsOf({ signature }) {
  const { name, parameters } = shapeOf(signature);
  return fc
    .tuple(...parameters.map(ofTypes))
    .map((args) => (name.startsWith('.') ? `${args[0]}${name}(${args.slice(1).join()})` : `${name}(${args.join()})`));
}

function macroCallsOf({ signature, name, variables: count }) {
  const [, list] = /\((.*)\)/.exec(signature);
  const bodies = [
    'x',
    '[x]',
    '{string(x): 1}',
    'x == s.text',
    'x == "a"',
    's.yes',
    'true',
    's.map.?a',
    'optional.of(1)',
    's.small',
    '{"a": 1}[x]',
  ];
  const args = list
    .split(', ')
    .map((_, index) => (index < count ? fc.constant(['x', 'y'][index]) : fc.constantFrom(...bodies)));
  if (name === 'cel.bind') return fc.tuple(ofTypes(['T']), args[2]).map((rest) => `cel.bind(x, ${rest.join()})`);
  return fc
    .tuple(ofTypes(shapeOf(signature).parameters[0]), ...args)
    .map(([target, ...rest]) => `${target}${name}(${rest.join()})`);
}

/** The result without what is marked sensitive in either world. */
function redact(json, paths) {
  const root = { json: structuredClone(json) };
  for (const path of paths) {
    const steps = ['json', ...path];
    const parent = steps.slice(0, -1).reduce((node, step) => node?.[step], root);
    if (typeof parent === 'object' && parent !== null) parent[steps.at(-1)] = 'redacted';
  }
  return canonicalJson(root.json);
}

/** Checks that nothing public tells the two worlds apart, and says whether there was a value in both. */
function leaksNothing(source) {
  const results = WORLDS.map((world) => outcome(source, world));
  for (const result of results) {
    const shown =
      result.kind === 'value' ? [result.value.sensitive, redact(result.value.json, result.value.sensitive)] : result;
    expect(JSON.stringify(shown), source).not.toMatch(new RegExp(`${MARKER}|"internal `));
  }
  if (results.some(({ kind }) => kind !== 'value')) return false;
  const paths = results.flatMap(({ value }) => value.sensitive);
  const [first, second] = results.map(({ value }) => redact(value.json, paths));
  expect(first, source).toBe(second);
  return true;
}

const DECLASSIFIERS = /^(nonsensitive|checksum)\(/;
const functions = FAMILIES.flatMap((family) => family.functions).filter(
  ({ signature }) => !DECLASSIFIERS.test(signature),
);
const CALLS = [
  ...functions.map((each) => [each.signature, callsOf(each)]),
  ...FAMILIES.flatMap((family) => family.macros ?? []).map((macro) => [macro.signature, macroCallsOf(macro)]),
];

test('no function or macro lets a secret into a public result or a halt', async () => {
  for (const [signature, calls] of CALLS) {
    const sources = await fc.sample(calls, { seed: 5, numRuns: 80 });
    const asJson = (source) => (signature.endsWith('-> bytes') ? `base64.encode(${source})` : source);
    expect(sources.map(asJson).map(leaksNothing), `${sources[0]} and its like never gave a value`).toContain(true);
  }
});

test('nor does any operator, applied to their results', async () => {
  const forms = ['+', '-', '*', '/', '==', '<', 'in', '&&', '||'].map((symbol) => `A ${symbol} B`);
  forms.push(
    'A[B]',
    'A[?B]',
    'A.a',
    'A.?a',
    'has(A.a)',
    'A ? B : 1',
    '[A, ?B]',
    '{A: B}',
    '{?"k": A}',
    '!A',
    '-A',
    '[A][0] == B',
    'size([A].flatten())',
  );
  const operand = fc.oneof(ofTypes(['T']), fc.oneof(...CALLS.map(([, calls]) => calls)));
  const property = fc.property(fc.constantFrom(...forms), operand, operand, (form, a, b) => {
    leaksNothing(form.replaceAll(/[AB]/g, (name) => `(${name === 'A' ? a : b})`));
  });
  await fc.assert(property, { seed: 6, numRuns: 4000 });
});
