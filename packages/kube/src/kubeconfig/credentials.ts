import { objectAt } from '@stackwire/api/kubernetes';
import type { JsonObject } from '@stackwire/expr/json';
import { systemRoots } from '../dispatcher.ts';
import type { Credentials, HeaderList, Tls } from '../endpoint.ts';
import { bearer, inlineCredentials, setting, textsOf, type Context, type Entry } from './context.ts';
import { runPlugin } from './exec-plugin.ts';
import { fileOf } from './files.ts';
import { providerLogin } from './oidc.ts';

/** What a plugin or an identity provider gave. */
export interface Login {
  token: string | undefined;
  certificate?: Pick<Tls, 'cert' | 'key'> | undefined;
  expiresAt: number | undefined;
}

/** Reads a context's credentials, from files and logins too. A login serves all callers until it expires or is refused. */
export function credentialsReader(): (context: Context) => Promise<Credentials> {
  let kept: { user: string; login: Login } | undefined;
  let pending: Promise<Login> | undefined;
  const logIn = (context: Context, tls: Tls): Login | Promise<Login> => {
    const user = JSON.stringify(context.user.fields);
    if (kept?.user === user && Date.now() < (kept.login.expiresAt ?? Infinity)) return kept.login;
    return (pending ??= (context.user.fields['exec'] ? runPlugin(context, tls) : providerLogin(context.user))
      .then((login) => (kept = { user, login }).login)
      .finally(() => (pending = undefined)));
  };
  return async (context) => {
    const { headers, tls: given } = storedCredentials(context);
    const tls = { ...given, ca: given.ca ?? systemRoots() };
    const { exec, 'auth-provider': provider } = context.user.fields;
    // A plugin is not run for a user who has other credentials.
    const needsLogin = headers.length === 0 && (exec ? given.cert === undefined : provider);
    if (!needsLogin) return { headers, tls };
    const login = await logIn(context, given);
    return {
      headers: login.token === undefined ? [] : bearer(login.token),
      tls: { ...tls, ...login.certificate },
      expiresAt: login.expiresAt,
      onRefused: () => {
        if (kept?.login === login) kept = undefined;
      },
    };
  };
}

function storedCredentials(context: Context): Credentials {
  const { cluster, user } = context;
  const { headers, tls } = inlineCredentials(context);
  const token = tokenFromFile(user);
  const cert = tls.cert ?? fileOf(user, 'client-certificate');
  return {
    headers: token ? bearer(token) : headers,
    tls: {
      ...tls,
      ca: tls.ca ?? fileOf(cluster, 'certificate-authority'),
      cert,
      key: cert && (tls.key ?? fileOf(user, 'client-key')),
    },
  };
}

/** The file wins over `token`, which stands in while the file is empty or cannot be read. */
function tokenFromFile(user: Entry): string | undefined {
  try {
    return (fileOf(user, 'tokenFile') ?? fileOf(user, 'token-file'))?.toString().trim();
  } catch (error) {
    if (setting(user.fields, 'token') === undefined) throw error;
    return undefined;
  }
}

export function impersonationOf(user: JsonObject): HeaderList {
  const headers: [string, string[]][] = [
    ['user', textsOf([setting(user, 'as') ?? null])],
    ['uid', textsOf([setting(user, 'as-uid') ?? null])],
    ['group', textsOf(user['as-groups'])],
  ];
  for (const [key, values] of Object.entries(objectAt(user, 'as-user-extra'))) {
    headers.push([`extra-${encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29')}`, textsOf(values)]);
  }
  // A header is sent a byte for each character, and the API server reads it as UTF-8.
  return headers.flatMap(([name, values]) =>
    values.length === 0 ? [] : [`impersonate-${name}`, values.map((value) => Buffer.from(value).toString('latin1'))],
  );
}
