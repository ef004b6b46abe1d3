/** A code, an agent, a quoted text and perhaps a quoted date. One header may hold several. */
const WARNING = /(\d{3}) \S+ "((?:[^"\\]|\\.)*)"(?: "[^"]*")?[ ,]*/gy;

/** The texts of `Warning` headers. Kubernetes uses the code 299; the others come from caches on the way. */
export function warningsIn(headers: string | string[]): string[] {
  return [headers]
    .flat()
    .flatMap((header) => [...Buffer.from(header, 'latin1').toString().matchAll(WARNING)])
    .flatMap(([, code, text]) => (code === '299' && text ? [text.replace(/\\(.)/g, '$1')] : []));
}
