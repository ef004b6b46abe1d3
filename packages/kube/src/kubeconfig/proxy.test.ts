import { expect, test } from 'vitest';
import { proxyFor } from './proxy.ts';

const proxy = 'http://proxy.example:3128/';

test.each([
  ['api.corp.example', '', true],
  ['api.corp.example', '*', false],
  ['api.corp.example', 'other, CORP.example', false],
  ['corp.example', 'corp.example', false],
  ['corp.example', '.corp.example', true],
  ['api.corp.example', '*.corp.example', false],
  ['mycorp.example', 'corp.example', true],
  ['corp.example', 'corp.example:443', false],
  ['corp.example:6443', 'corp.example:443', true],
  ['10.1.2.3', '10.0.0.0/8', false],
  ['10.1.2.3', '10.0.0.0/16,10.0.0.0/99,2.3,10.0.0.0/', true],
  ['10.1.2.3:6443', '10.1.2.3:6443', false],
  ['[fd00::1]', 'fd00::/8', false],
  ['[fd00::1]:6443', '[fd00:0::1]:6443', false],
  ['localhost', '', false],
  ['127.1.2.3', '', false],
  ['[::1]', '', false],
])('%s with NO_PROXY=%s goes through the proxy: %s', (host, NO_PROXY, proxied) => {
  expect(proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: proxy, NO_PROXY })).toBe(proxied ? proxy : undefined);
});

test('each scheme has its own variable, and upper case wins', () => {
  const env = { HTTP_PROXY: proxy, http_proxy: 'http://other.example' };
  expect(proxyFor(new URL('http://corp.example'), env)).toBe(proxy);
  expect(proxyFor(new URL('https://corp.example'), env)).toBeUndefined();
});

test('a proxy of an unknown kind is refused without being quoted', () => {
  expect(() => proxyFor(new URL('https://corp.example'), {}, 'ftp://me:hunter2@proxy.example')).toThrow(
    /^proxy-url is not an http, https or socks5 URL$/,
  );
});
