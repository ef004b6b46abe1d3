const VALUE_BYTES = 16;
const COLLECTION_BYTES = 40;
/** A smaller value is walked again sooner than it is looked up. */
const REMEMBERED_FROM_BYTES = 2048;

const remembered = new WeakMap<object, number>();

/** About how many bytes parsed JSON takes, which must not change afterwards. Its text is no guide: `{},` takes 56. */
export function memoryOf(json: object): number {
  const known = remembered.get(json);
  if (known !== undefined) return known;
  let bytes = 0;
  // The API server stores JSON that is too deep for recursion.
  const pending: object[] = [json];
  const count = (value: unknown): void => {
    bytes += VALUE_BYTES;
    if (typeof value === 'string') bytes += /[\u0100-\uffff]/.test(value) ? 2 * value.length : value.length;
    else if (typeof value === 'object' && value !== null) pending.push(value);
  };
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    bytes += COLLECTION_BYTES;
    if (Array.isArray(next)) next.forEach(count);
    else {
      for (const key in next) {
        bytes += key.length;
        // The controller drops an object's `managedFields`, and a preview, which keeps them, must come to the same sum.
        if (key !== 'managedFields' || next !== (json as { metadata?: object }).metadata) {
          count((next as Record<string, unknown>)[key]);
        }
      }
    }
  }
  if (bytes >= REMEMBERED_FROM_BYTES) remembered.set(json, bytes);
  return bytes;
}
