const WIDTH = 160;

/** YAML in which whatever fits on a line is JSON, as is each entry of `managedFields` and of an inventory. */
export function compactYaml(document: object): string {
  return `${linesOf(document).join('\n')}\n`;
}

function linesOf(value: object, itemsOnOneLine = false): string[] {
  return Object.entries(value).flatMap(([key, child]) => {
    const label = Array.isArray(value) ? '-' : `${key}:`;
    if (child === undefined) return [];
    const json = JSON.stringify(child);
    if (itemsOnOneLine || typeof child !== 'object' || json.length <= WIDTH) return [`${label} ${json}`];
    const [first, ...rest] = linesOf(child, key === 'managedFields' || key === 'inventory');
    const indented = rest.map((line) => `  ${line}`);
    return Array.isArray(value) ? [`- ${first}`, ...indented] : [label, `  ${first}`, ...indented];
  });
}
