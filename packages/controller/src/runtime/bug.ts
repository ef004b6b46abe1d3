import { ApiError } from '@stackwire/api/kubernetes';

/** What may be logged of an unexpected error. Its message could quote a value, which the frames cannot. */
export function describeBug(error: unknown): { error: string; frames: string[] } {
  if (!(error instanceof Error)) return { error: typeof error, frames: [] };
  const trace = error.stack?.replace(error.message, '') ?? '';
  return { error: error.name, frames: trace.split('\n').filter((line) => line.startsWith('    at ')) };
}

/** What may be logged of a failure in work that involves no Secret. */
export function describeFailure(error: unknown): object {
  return error instanceof ApiError ? { error: error.message } : describeBug(error);
}
