import type { LabelSelector } from '@stackwire/api';
import type { Schema } from '@stackwire/api/kubernetes';
import { isJsonObject, type Json } from '@stackwire/expr/json';
import { fit } from './fit.ts';

const NAME = '[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?';
const LABEL_KEY = new RegExp(`^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?${NAME}$`);
const LABEL_VALUE = new RegExp(`^(${NAME})?$`);

const text: Schema = { type: 'string' };
const SELECTOR: Schema = {
  properties: {
    matchLabels: { additionalProperties: text },
    matchExpressions: { items: { properties: { values: { items: text } } } },
  },
};

type Requirement = NonNullable<LabelSelector['matchExpressions']>[number];

export function requirements({ matchLabels = {}, matchExpressions = [] }: LabelSelector): Requirement[] {
  const equalities = Object.entries(matchLabels).map(([key, value]): Requirement => ({
    key,
    operator: 'In',
    values: [value],
  }));
  return [...equalities, ...matchExpressions];
}

export function matchesSelector(selector: LabelSelector, labels: Record<string, string> = {}): boolean {
  return requirements(selector).every(({ key, operator, values = [] }) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
    return (value !== undefined && values.includes(value)) === (operator === 'In');
  });
}

/** As the `labelSelector` of a request. Only for a selector that `parseSelector` has passed. */
export function formatSelector(selector: LabelSelector): string {
  const terms = requirements(selector).map(({ key, operator, values = [] }) => {
    if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists' ? key : `!${key}`;
    // An empty value cannot stand alone between brackets.
    if (values.length === 1) return `${key}${operator === 'In' ? '=' : '!='}${values[0]}`;
    return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
  });
  return terms.join(',');
}

/** The selector, or what is wrong with it. A value that could change the meaning of the query is never let through. */
export function parseSelector(given: Json): LabelSelector | string {
  const json = fit(given, SELECTOR);
  if (!isJsonObject(json)) return 'must be a map with matchLabels or matchExpressions';
  const { matchLabels = {}, matchExpressions = [], ...others } = json;
  const [other] = Object.keys(others);
  if (other !== undefined) return `has no field ${JSON.stringify(other)}: labels go under matchLabels`;
  if (!isJsonObject(matchLabels)) return 'matchLabels must be a map';
  if (!Array.isArray(matchExpressions) || !matchExpressions.every(isJsonObject)) {
    return 'matchExpressions must be a list of {key, operator, values}';
  }
  const selector = json as LabelSelector;
  return requirements(selector).map(faultOf).find(Boolean) ?? selector;
}

function faultOf({ key, operator, values = [] }: Requirement): string | undefined {
  if (typeof key !== 'string' || !LABEL_KEY.test(key)) return 'has a key that is not a valid label key';
  if (!Array.isArray(values) || !values.every((value) => typeof value === 'string' && LABEL_VALUE.test(value))) {
    return `has a value for ${key} that is not a valid label value`;
  }
  if (operator === 'In' || operator === 'NotIn') return values.length > 0 ? undefined : `needs values for ${key}`;
  if (operator !== 'Exists' && operator !== 'DoesNotExist') {
    return 'knows the operators In, NotIn, Exists, DoesNotExist';
  }
  return values.length === 0 ? undefined : `takes no values with ${operator}`;
}
