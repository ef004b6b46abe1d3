import {
  childSchema,
  describeRef,
  impossibleField,
  isSecret,
  objectAt,
  refOf,
  type KubeObject,
  type Schema,
} from '@stackwire/api/kubernetes';
import { fromJson, type Lens, type Value } from '@stackwire/expr';
import { formatPath, type JsonObject, type Path } from '@stackwire/expr/json';
import { isPredicted } from '../manifest/predicted.ts';
import { unreadiness } from '../manifest/readiness.ts';
import { decodeData } from '../manifest/secret.ts';
import type { Problem } from './outcome.ts';

/** Whether a value is sensitive, and if so whether it is text. */
export type Secrecy = 'text' | 'binary' | undefined;

/** What is known about a piece of data as a whole. */
export interface Origin {
  /** `Output data/cache`, for messages. */
  name: string;
  /** The key of the Output, if the data is an import. */
  output?: string;
  schema?: Schema | undefined;
  secrecy?: ((path: Path) => Secrecy) | undefined;
  /** What using `.status` has to wait for. */
  unready?: Problem | undefined;
  isReady?: Lens['isReady'];
  /** Its `number` fields are doubles even when whole. */
  typedNumbers?: boolean;
  predicted?: boolean | undefined;
}

/** One place inside a piece of data. */
export class DataLens implements Lens {
  readonly origin: Origin;
  readonly path: Path;
  readonly schema: Schema | undefined;
  readonly sensitive: boolean;
  readonly double: boolean;
  readonly unreadable: string | undefined;

  constructor(origin: Origin, path: Path, schema: Schema | undefined) {
    const secrecy = origin.secrecy?.(path);
    this.origin = origin;
    this.path = path;
    this.schema = schema;
    this.sensitive = secrecy !== undefined;
    this.double = origin.typedNumbers === true && schema?.type === 'number';
    this.unreadable =
      secrecy === 'binary'
        ? `a value of ${origin.name} is not UTF-8; binary values travel as base64, in data`
        : undefined;
  }

  get label(): string {
    return this.path.length === 0 ? this.origin.name : `${formatPath(this.path)} of ${this.origin.name}`;
  }

  get isReady(): Lens['isReady'] {
    return this.path.length === 0 ? this.origin.isReady : undefined;
  }

  child(key: string | number): Lens {
    return new DataLens(this.origin, [...this.path, key], childSchema(this.schema, key));
  }

  guard(key: string): Problem | undefined {
    return key === 'status' && this.path.length === 0 ? this.origin.unready : undefined;
  }

  /** The cluster may fill in a status, a default or an assigned value, but not a key of a free-form map. */
  pending(key: string | number, optional: boolean): boolean {
    if (!this.origin.predicted || impossibleField(this.schema, [key]) !== undefined) return false;
    return (this.path[0] ?? key) === 'status' || (!optional && !this.schema?.additionalProperties);
  }
}

export function dataValue(data: JsonObject, origin: Origin): Value {
  return fromJson(data, new DataLens(origin, [], origin.schema));
}

/** What blocks the variable of an object that is not there. Its kind's schema can still show a typo. */
export class Missing {
  readonly problem: Problem;
  readonly lens: DataLens;

  constructor(problem: Problem, origin: Origin) {
    this.problem = problem;
    this.lens = new DataLens(origin, [], origin.schema);
  }
}

export interface ObjectFacts extends Omit<Origin, 'name' | 'output' | 'secrecy' | 'predicted' | 'isReady'> {
  /** Of a Secret: its keys were made from a sensitive value. */
  sensitiveKeys?: boolean;
}

/** An object as expressions see it. A Secret gains `stringData`, and its values and annotations are sensitive. */
export function objectValue(object: KubeObject, facts: ObjectFacts): Value {
  const predicted = isPredicted(object);
  // Remembered, since a call has a constant price.
  let ready: boolean | undefined;
  const isReady = (): boolean | undefined => {
    ready ??= unreadiness(object, { schema: facts.schema ?? {} }) === undefined;
    return predicted && !ready ? undefined : ready;
  };
  const origin = { ...facts, name: describeRef(refOf(object)), predicted, isReady };
  if (!isSecret(object)) return dataValue(object, origin);
  const secrecy = ([section, key, annotation]: Path): Secrecy => {
    if (section === 'metadata') {
      if (key === 'managedFields') return facts.sensitiveKeys ? 'text' : undefined;
      return key === 'annotations' && annotation !== undefined ? 'text' : undefined;
    }
    if (section !== 'data' && section !== 'stringData') return undefined;
    if (key === undefined) return facts.sensitiveKeys ? 'text' : undefined;
    return section === 'stringData' && decodeData(object)[key] === null ? 'binary' : 'text';
  };
  const secret = {
    ...object,
    data: objectAt(object, 'data'),
    // Most of the Secrets in a list are never looked into.
    get stringData(): JsonObject {
      return decodeData(object);
    },
  };
  return dataValue(secret, { ...origin, secrecy });
}
