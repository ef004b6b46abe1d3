import { hasCode } from '@stackwire/api/kubernetes';

/** The reply, or undefined if the user may not ask. */
export async function ifAllowed<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasCode(error, 403)) return undefined;
    throw error;
  }
}
