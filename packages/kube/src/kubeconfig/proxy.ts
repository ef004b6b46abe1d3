import { BlockList, isIP } from 'node:net';
import { KubeconfigError } from '../endpoint.ts';

const LOOPBACK = ['127.0.0.0/8', '::1'];

/** A bare `host:port` means plain HTTP. */
export function withScheme(address: string): string {
  return address.includes('://') ? address : `http://${address}`;
}

/**
 * The proxy for a server: the kubeconfig's, or else the environment's by Go's rules. undici's reading of the environment
 * differs: it knows no address ranges, sends loopback through the proxy, and uses HTTP_PROXY for https.
 */
export function proxyFor(server: URL, env: NodeJS.ProcessEnv, configured?: string): string | undefined {
  const variable = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const name = server.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const address = configured ?? (isExempt(server, variable('NO_PROXY')) ? '' : variable(name));
  if (address === '') return undefined;
  const proxy = URL.parse(withScheme(address).replace(/^socks5h:/, 'socks5:'));
  if (proxy !== null && ['http:', 'https:', 'socks5:'].includes(proxy.protocol)) return proxy.href;
  // The address may hold a password.
  throw new KubeconfigError(`${configured ? 'proxy-url' : name} is not an http, https or socks5 URL`);
}

function isExempt(server: URL, noProxy: string): boolean {
  const host = server.hostname.replace(/^\[|\]$/g, '');
  const port = server.port || (server.protocol === 'https:' ? '443' : '80');
  const matches = (entry: string): boolean => {
    const [, pattern = entry, onlyPort = port] = /^\[(.+)\]:(\d+)$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
    return entry === '*' || (onlyPort === port && (isIP(host) ? inRange(host, pattern) : inDomain(host, pattern)));
  };
  const entries = noProxy.split(',').map((entry) => entry.trim().toLowerCase());
  return host === 'localhost' || [...LOOPBACK, ...entries].some((entry) => entry !== '' && matches(entry));
}

/** A leading `.` or `*.` leaves out the domain itself. */
function inDomain(host: string, pattern: string): boolean {
  const domain = pattern.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function inRange(address: string, range: string): boolean {
  const familyOf = (ip: string): 'ipv4' | 'ipv6' => (isIP(ip) === 4 ? 'ipv4' : 'ipv6');
  const [, network = '', given] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const bits = isIP(network) === 4 ? 32 : 128;
  const prefix = Number(given ?? bits);
  if (!isIP(network) || prefix > bits) return false;
  const list = new BlockList();
  list.addSubnet(network, prefix, familyOf(network));
  return list.check(address, familyOf(address));
}
