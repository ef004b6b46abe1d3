import { expect, test } from 'vitest';
import { ServedKinds } from './served-kinds.ts';

const widgets = [{ resource: 'widgets', scope: 'Namespaced', responseKind: { kind: 'Widget' } }];
const catalogOf = (...versions) => new ServedKinds('1.34.0', [{ metadata: { name: 'example.com' }, versions }]);

test('a kind that a stale version does not list is unknown, not absent', () => {
  const servedKinds = catalogOf({ version: 'v1', freshness: 'Stale' }, { version: 'v2', freshness: 'Current' });
  expect(servedKinds.find('example.com/v1', 'Widget')).toBe('unknown');
  expect(servedKinds.find('example.com/v2', 'Widget')).toBe('absent');
  expect(servedKinds.findAnyVersion('example.com/v2', 'Widget')).toBe('unknown');
});

test('a doubt about one kind leaves the others absent, and keeps its version listed', () => {
  const servedKinds = catalogOf();
  const before = servedKinds.fingerprint('example.com');
  servedKinds.doubt('example.com/v1', 'Widget');
  expect(servedKinds.find('example.com/v1', 'Widget')).toBe('unknown');
  expect(servedKinds.find('example.com/v1', 'Gadget')).toBe('absent');
  expect(servedKinds.apiVersions).toEqual(['example.com/v1']);
  expect(servedKinds.fingerprint('example.com')).not.toBe(before);
});

test('a kind is found in another version once its own is no longer served', () => {
  const servedKinds = catalogOf({ version: 'v2', resources: widgets });
  expect(servedKinds.findAnyVersion('example.com/v1', 'Widget')).toMatchObject({ apiVersion: 'example.com/v2' });
  expect(servedKinds.findAnyVersion('other.example.com/v2', 'Widget')).toBe('absent');
});
