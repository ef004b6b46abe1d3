const MOST_MESSAGE_LENGTH = 1000;

/** Keeps both ends: the start of a message says where, and its end says what to do. */
export function clip(text: string, length = MOST_MESSAGE_LENGTH): string {
  const tail = Math.floor(length / 4);
  return (text.length <= length ? text : `${text.slice(0, length - tail - 1)}…${text.slice(-tail)}`).toWellFormed();
}

const MOST_NAMED = 10;

export function nameSome(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}
