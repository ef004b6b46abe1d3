import type { Schema } from '../../../packages/api/src/schema/fields.ts';
import { writeYaml } from '../../../packages/expr/src/yaml.ts';

export function valuesFile(values: Schema): string {
  return `# Generated from tools/generate/api/chart-values.ts by ./dev generate.\n\n${entries(values).join('\n')}`;
}

function entries({ properties = {} }: Schema): string[] {
  return Object.entries(properties).flatMap(([name, value]) => {
    if (value.default !== undefined) return `# ${value.description}\n${writeYaml({ [name]: value.default })}`;
    return value.properties
      ? `${name}:\n${entries(value)
          .join('')
          .replace(/^(?=.)/gm, '  ')}`
      : [];
  });
}
