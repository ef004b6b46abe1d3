import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttpsServer, request as forward } from 'node:https';
import { connect, createServer as createTcpServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline, type Duplex } from 'node:stream';
import type { TLSSocket } from 'node:tls';
import type { Cluster } from '../../tools/cluster/cluster.ts';
import { LOOPBACK } from '../../tools/cluster/ports.ts';
import { outputOf } from '../../tools/cluster/run.ts';

/** Writes `root`, `intermediate`, `server` and `person` into the folder, each as a `.crt` and a `.key`. */
export async function issueCertificates(folder: string): Promise<void> {
  const issue = (name: string, issuer: string | undefined, ...extensions: string[]): Promise<string> => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout ${name}.key`;
    const signer = issuer === undefined ? '' : ` -CA ${issuer}.crt -CAkey ${issuer}.key`;
    const args = `req -x509 -config /dev/null ${key} -subj /CN=${name} -out ${name}.crt${signer}`.split(' ');
    return outputOf('openssl', [...args, ...extensions.flatMap((text) => ['-addext', text])], { cwd: folder });
  };
  await issue('root', undefined, 'basicConstraints=critical,CA:true');
  await issue('intermediate', 'root', 'basicConstraints=critical,CA:true');
  await issue('server', 'intermediate', `subjectAltName=IP:${LOOPBACK},IP:127.0.0.2,DNS:api.localhost`);
  await issue('person', 'root', 'extendedKeyUsage=clientAuth');
}

/** Who a request says it is from: its client certificate's name, and its headers of credentials and impersonation. */
export type Identity = Record<string, unknown>;

/** Loopback servers in front of a cluster, which note what they are sent and pass it on as the admin. */
export class Gateway {
  readonly identities: Identity[] = [];
  /** The targets and credentials that the proxies were given. */
  readonly proxied: string[] = [];
  readonly #cluster: Cluster;
  readonly #tls: { cert: string; key: string; ca: string };
  readonly #servers: Server[] = [];

  constructor(cluster: Cluster, certificates: string) {
    const read = (name: string): string => readFileSync(join(certificates, name), 'utf8');
    this.#cluster = cluster;
    this.#tls = { cert: read('server.crt') + read('intermediate.crt'), key: read('server.key'), ca: read('root.crt') };
  }

  /** Gives the port. As a proxy it tunnels to the wanted port of loopback, whatever the host. */
  listen(scheme: 'http' | 'https'): Promise<number> {
    const options = { ...this.#tls, requestCert: true, rejectUnauthorized: false };
    const server = scheme === 'http' ? createHttpServer() : createHttpsServer(options);
    server.on('request', (incoming: IncomingMessage, outgoing: ServerResponse) => this.#pass(incoming, outgoing));
    server.on('connect', ({ url = '', headers }: IncomingMessage, socket: Duplex) => {
      this.proxied.push([url, headers['proxy-authorization']].join(' ').trim());
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      tunnel(socket, Number(url.split(':')[1]));
    });
    return this.#start(server);
  }

  /** A SOCKS5 proxy that takes a host's name, and no password. */
  listenAsSocks(): Promise<number> {
    const serve = async (socket: Socket): Promise<void> => {
      await once(socket, 'data');
      socket.write(Buffer.from([5, 0]));
      const [wanted] = (await once(socket, 'data')) as [Buffer];
      const port = wanted.readUInt16BE(wanted.length - 2);
      this.proxied.push(`${wanted.subarray(5, -2).toString()}:${port}`);
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      tunnel(socket, port);
    };
    return this.#start(createTcpServer((socket) => void serve(socket)));
  }

  close(): void {
    for (const server of this.#servers) server.close();
  }

  async #start(server: Server): Promise<number> {
    this.#servers.push(server);
    await once(server.listen(0, LOOPBACK), 'listening');
    return (server.address() as AddressInfo).port;
  }

  #pass(incoming: IncomingMessage, outgoing: ServerResponse): void {
    const headers = Object.entries(incoming.headersDistinct).filter(([name]) => /^(authoriz|impersonate)/.test(name));
    const certificate = (incoming.socket as Partial<TLSSocket>).getPeerCertificate?.().subject?.CN;
    this.identities.push({ ...Object.fromEntries(headers), ...(certificate && { certificate }) });
    if (incoming.headers.authorization === 'Bearer revoked') return void outgoing.writeHead(401).end();
    const { server, settings, tls } = this.#cluster;
    const { pathname, search } = new URL(incoming.url ?? '', server);
    const options = { ca: tls.cert, headers: { authorization: `Bearer ${settings.adminToken}` } };
    forward(server + pathname + search, options, (reply) => reply.pipe(outgoing.writeHead(reply.statusCode ?? 502)))
      .on('error', () => outgoing.destroy())
      .end();
  }
}

function tunnel(socket: Duplex, port: number): void {
  pipeline(socket, connect(port, LOOPBACK), socket, () => undefined);
}
