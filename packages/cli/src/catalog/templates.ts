import type { StackTemplate } from '@stackwire/api';
import { objectAt, textAt } from '@stackwire/api/kubernetes';
import { formatPath, isJsonObject, type Json, type JsonObject, type Path } from '@stackwire/expr/json';

export interface Parameter {
  /** As `--set` takes it, such as `image.tag`. */
  name: string;
  type: string | undefined;
  required: boolean;
  default: Json | undefined;
  enum: Json | undefined;
  description: string | undefined;
}

export interface TemplateEntry {
  name: string;
  description: string | undefined;
  parameters: Parameter[];
}

export function templateEntryOf(template: StackTemplate): TemplateEntry {
  const schema = objectAt(template, 'spec', 'paramsSchema');
  const description = textAt(schema, 'description');
  return { name: template.metadata.name, description, parameters: parametersOf(schema, [], true) };
}

/** A field of an object that may be left out is not required. */
function parametersOf(schema: JsonObject, path: Path, present: boolean): Parameter[] {
  const listed = schema['required'];
  return Object.entries(objectAt(schema, 'properties')).flatMap(([key, child]) => {
    if (!isJsonObject(child)) return [];
    const required = present && Array.isArray(listed) && listed.includes(key) && child['default'] === undefined;
    const parameter = {
      name: formatPath([...path, key]),
      type: textAt(child, 'type'),
      required,
      default: child['default'],
      enum: child['enum'],
      description: textAt(child, 'description'),
    };
    return [parameter, ...parametersOf(child, [...path, key], required)];
  });
}
