export interface Tls {
  ca?: string | Buffer | string[] | undefined;
  cert?: string | Buffer | undefined;
  key?: string | Buffer | undefined;
  /** The name or address that the server's certificate must have, if not the URL's. */
  servername?: string | undefined;
  rejectUnauthorized?: boolean;
}

/** Names and values in turn. A header that is repeated has a list of values, as a proxy agent keeps one entry a name. */
export type HeaderList = (string | string[])[];

export interface Credentials {
  headers: HeaderList;
  /** Headers that a request's own `as` replaces. */
  impersonation?: HeaderList;
  tls: Tls;
  /** In milliseconds since the epoch. */
  expiresAt?: number | undefined;
  /** The server has answered them with a 401. */
  onRefused?: (() => void) | undefined;
}

/** An API server and how to sign in to it. A client takes nothing from the environment or from files by itself. */
export interface Endpoint {
  server: string;
  /** The context's namespace, or the Pod's. */
  namespace: string;
  proxyUrl?: string | undefined;
  /** Whether lists ask for gzip. */
  gzip?: boolean;
  /** The client calls it again when the credentials age, expire or are refused. It takes as long as a login does. */
  credentials(): Promise<Credentials>;
}

/** A kubeconfig, or a login that it describes, cannot be used. The message quotes no credential. */
export class KubeconfigError extends Error {}
