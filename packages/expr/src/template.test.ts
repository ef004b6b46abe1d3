import { describe, expect, test, vi } from 'vitest';
import { filled, outcome, resultOf, secret, valueOf } from '../test/outcome.ts';
import {
  Blocked,
  Budget,
  compileExpression,
  compileTemplate,
  describeHalt,
  fromJson,
  nullBecause,
  toCondition,
  toEntries,
  UNKNOWN,
} from './index.ts';
import { Unknown, UNKNOWN_TEXT, withUnknownKeys } from './json.ts';

const json = (tree, variables) => resultOf(filled(tree, variables)).json;
const declared = { variables: new Set(['cache', 'json']) };

test('a wait that the host calls hopeless comes before an earlier one', () => {
  const compiled = compileTemplate(['${cache.late}', '${cache.typo}', '${cache.other}'], declared);
  const keyOf = (hopeless?) => compiled.evaluate(() => fromJson({}), new Budget(), hopeless)['key'];
  expect([keyOf(), keyOf(({ key }) => key !== 'late')]).toEqual(['late', 'typo']);
});

describe('substitution', () => {
  test('one expression keeps its type, and several become text', () => {
    expect(json([' ${1 + 1}\n', '${[1]}', '${1}/${0.5}/${true}/${"x"}'])).toEqual([2, [1], '1/0.5/true/x']);
  });

  test('a result is not scanned again', () => {
    expect(json('${a}!', { a: '${1 + 1}' })).toBe('${1 + 1}!');
  });

  test('null and an empty optional leave out a key or an item, but a written null stays', () => {
    const tree = { a: '${null}', b: '${{}.?x}', c: ['${null}', '${{"x": 1}.?x}'], d: null };
    expect(json(tree)).toEqual({ c: [1], d: null });
  });

  test('keys are filled too, and may not come out the same', () => {
    expect(json({ '${1}': 'a', 'k-${"x"}': 'b', '$${k}': 'c' })).toEqual({ 1: 'a', 'k-x': 'b', '${k}': 'c' });
    expect(filled({ a: 1, '${"a"}': 2 })).toMatchObject({ kind: 'error', path: ['${"a"}'] });
  });

  test.for(['null', '[1]', '{}', '{}.?a', 'b"a"'])('%s cannot be part of a string', (source) => {
    expect(filled(`x\${${source}}`)).toMatchObject({
      kind: 'error',
      message: expect.stringContaining('part of a string'),
    });
  });

  test('bytes in a result suggest what to do', () => {
    expect(filled({ a: ['${b"x"}'] })).toMatchObject({
      path: ['a', 0],
      message: expect.stringContaining('base64.encode'),
    });
  });

  test('int64 is exact, and a lens can make a whole number a double', () => {
    const variables = { big: fromJson(9007199254740993n), ratio: fromJson(1, { double: true }) };
    expect(json(['${big + 1}', '${big}!', '${ratio / 2.0}'], variables)).toEqual([
      9007199254740994n,
      '9007199254740993!',
      0.5,
    ]);
  });

  test('property names of JavaScript are ordinary keys', () => {
    const a = fromJson(JSON.parse('{"__proto__": {"x": 1}}'));
    expect(valueOf('[a.__proto__.x, has(a.constructor), "toString" in a, has(a.x)]', { a })).toEqual([
      1,
      false,
      false,
      false,
    ]);
    expect(JSON.stringify(valueOf('a.deepMerge({"__proto__": {"y": 2}})', { a }))).toBe('{"__proto__":{"x":1,"y":2}}');
  });

  test('a result is a copy', () => {
    const tree = { constant: { a: [1] } };
    json(tree).constant.a.push(2);
    expect(tree).toEqual({ constant: { a: [1] } });
  });
});

describe('compiling', () => {
  test('every fault is reported with its place', () => {
    const tree = { a: 'x ${cahce.host}', '${1 +}': ['${"a".splt(",")}', '${size()}', '${HOME'] };
    expect(compileTemplate(tree, declared).faults).toMatchObject([
      {
        path: ['a'],
        offset: 4,
        message: 'unknown variable "cahce" (did you mean "cache"?); write $${ for a literal ${',
      },
      { path: ['${1 +}'], inKey: true, offset: 5, message: expect.stringContaining('ends too early') },
      { path: ['${1 +}', 0], offset: 6, message: 'unknown function splt() (did you mean split()?)' },
      { path: ['${1 +}', 1], message: expect.stringContaining('does not take 0 arguments') },
      { path: ['${1 +}', 2], offset: 0, message: expect.stringContaining('never closed') },
    ]);
  });

  test('free variables and plain selections are listed', () => {
    const compiled = compileExpression('[cache.a["b"].?c, has(cache.x.y), [1].map(json, json)]', declared);
    expect([...compiled.variables]).toEqual(['cache']);
    expect(compiled.selections).toEqual([{ variable: 'cache', fields: ['a', 'b'], path: [], offset: 1 }]);
  });

  test('a declared name shadows a built-in one, and only where it is declared', () => {
    expect(valueOf('[int, json.a, int("1")]', { int: 7n, json: fromJson({ a: 2 }) })).toEqual([7, 2, 1]);
    expect(compileExpression('json.encode(1)', declared).faults[0].message).toContain('hides json.encode()');
    expect(valueOf('json.encode(1)')).toBe('1');
  });

  test.for([
    ['1 < 2', true],
    [' ${1 < 2}', true],
    ['"${" == ""', false],
    [false, false],
    ['1', undefined],
  ])('the condition %s is %s', ([source, answer]) => {
    expect(toCondition(resultOf(compileExpression(source, declared).evaluate(() => null, new Budget())))).toBe(answer);
  });
});

describe('waiting', () => {
  const lens = { label: 'db', guard: (key) => (key === 'status' ? 'not ready' : undefined) };
  const db = fromJson({ host: 'h', status: { port: 1 } }, lens);

  test('a missing field says where, what is there instead, and what would have followed', () => {
    const halt = filled({ url: 'x${db.hots.a.b}' }, { db });
    expect(halt).toEqual({
      kind: 'missing',
      path: ['url'],
      offset: 6,
      expression: 'db.hots',
      lens,
      key: 'hots',
      keys: ['host', 'status'],
      rest: ['a', 'b'],
    });
    expect(describeHalt(halt)).toBe('no such key: `db.hots`; did you mean "host"?');
    expect(outcome('has(db.spec.a)', { db })).toMatchObject({ kind: 'missing', insideHas: true });
  });

  test('a guard blocks plain selections only', () => {
    expect(outcome('db["status"].port', { db })).toMatchObject({
      kind: 'blocked',
      cause: 'not ready',
      key: 'status',
      rest: ['port'],
    });
    expect(valueOf('[db.?status.port, has(db.status), "status" in db]', { db })).toEqual([1, true, true]);
    expect(outcome('nonsensitive([db]).map(x, x.status)', { db }).kind).toBe('blocked');
  });

  test.for([
    'true ? 1 : late',
    'late || true',
    'optional.of(1).orValue(late)',
    'cel.bind(x, late, 1)',
    '[].map(x, late)',
  ])('%s does not wait', (source) => {
    expect(outcome(source, { late: new Blocked('later') }).kind).toBe('value');
  });

  test('an error elsewhere in a template wins over a wait, but not one that the wait may make irrelevant', () => {
    const late = new Blocked('later');
    expect(filled(['${late}', '${1 / 0}'], { late })).toMatchObject({ kind: 'error', path: [1] });
    expect(outcome('1 / 0 == 1 || late', { late }).kind).toBe('blocked');
  });

  test('selecting from null says why it is null, and .? gives nothing', () => {
    const off = nullBecause('"off" is excluded');
    expect(outcome('off.a', { off }).message).toBe('cannot select "a" from null: "off" is excluded');
    expect(valueOf('[off == null, off.?a.hasValue(), has(off.a)]', { off })).toEqual([true, false, false]);
  });

  test('an unreadable value is an error wherever it is used, and only there', () => {
    const data = fromJson(
      { bad: '', good: 'g' },
      { child: (key) => (key === 'bad' ? { unreadable: 'not UTF-8' } : undefined) },
    );
    for (const source of ['data.bad', 'data.?bad', 'data', 'json.encode(data)', 'data.all(k, v, v != "")']) {
      expect(outcome(source, { data })).toMatchObject({ kind: 'error', message: 'not UTF-8' });
    }
    expect(valueOf('data.good', { data })).toBe('g');
  });

  test('an expression asks the lens only about what it touches', () => {
    const child = vi.fn(() => undefined);
    valueOf('a.b', { a: fromJson({ b: 1, c: 2, d: 3 }, { child }) });
    expect(child.mock.calls).toEqual([['b']]);
  });

  test("a host's method may answer, block or refuse, and is never given a secret", () => {
    const has = ([kind]) => {
      if (typeof kind !== 'string') throw new TypeError('has() takes a string');
      return kind === 'Late' ? new Blocked('discovery') : true;
    };
    const variables = { cluster: fromJson({}, { methods: { has } }), password: secret('p') };
    expect(valueOf('cluster.has("Pod")', variables)).toBe(true);
    expect(outcome('cluster.has("Late")', variables)).toMatchObject({ kind: 'blocked', cause: 'discovery' });
    expect(outcome('cluster.has(1)', variables).message).toBe('has() takes a string');
    expect(outcome('cluster.has(password)', variables).message).toContain('sensitive');
  });
});

describe('values that are not known yet', () => {
  const variables = {
    u: UNKNOWN,
    planned: fromJson(
      { text: new Unknown(), map: { a: 1, ...withUnknownKeys() } },
      { pending: (key) => key === 'status' },
    ),
  };

  test.for([
    'u + 1',
    'u.a',
    'u ? 1 : 2',
    'u && true',
    '[u] == [1]',
    '[1].filter(x, u)',
    'json.encode([u])',
    'checksum(u)',
    'planned.status.a',
    'has(planned.status)',
    'size(planned.text)',
    'size(planned.map)',
  ])('%s is unknown', (source) => {
    expect(valueOf(source, variables)).toBeInstanceOf(Unknown);
  });

  test('text that reads like one is only text', () => {
    expect(valueOf('size(text)', { text: fromJson(UNKNOWN_TEXT) })).toBe(UNKNOWN_TEXT.length);
  });

  test('what does not depend on them is known', () => {
    expect(
      JSON.parse(JSON.stringify(json(['${u && false}', '${size([u])}', '${{"a": u}}', 'x-${u}'], variables))),
    ).toEqual([false, 1, { a: UNKNOWN_TEXT }, `x-${UNKNOWN_TEXT}`]);
  });
});

describe('forEach', () => {
  const labels = (value) => resultOf(toEntries(value, new Budget())).map(({ label }) => label);

  test('a map is walked in key order, and a sensitive one is labelled by index', () => {
    expect(labels(fromJson({ b: 1, a: 2, 10: 3, 9: 4 }))).toEqual(['10', '9', 'a', 'b']);
    expect(labels(secret({ b: 1, a: 2 }))).toEqual(['0', '1']);
  });

  test('null is an error rather than an empty list, and too many entries are a limit', () => {
    expect(toEntries(null, new Budget()).kind).toBe('error');
    expect(toEntries(fromJson(Array(5001).fill(0)), new Budget()).kind).toBe('limit');
  });
});
