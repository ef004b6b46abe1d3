const MOST_MESSAGE_LENGTH = 1000;

/** Keeps both ends: the start of a message says where, and its end says what to do. */
export function clip(text: string, length = MOST_MESSAGE_LENGTH): string {
  const tail = Math.floor(length / 4);
  return (text.length <= length ? text : `${text.slice(0, length - tail - 1)}…${text.slice(-tail)}`).toWellFormed();
}
