import { NAMESPACE_NAME_FORMAT, NAMESPACE_OR_ALL_FORMAT, OBJECT_NAME_FORMAT, RESERVED_NAMES } from '../names.ts';
import { rules, type Schema } from './fields.ts';

const LABEL_IN_WORDS = 'lower-case letters, digits and "-", starting and ending with a letter or digit';

export const OBJECT_NAME: Schema = {
  ...OBJECT_NAME_FORMAT,
  patternErrorMessage: 'must be lower-case letters, digits, "-" and ".", starting and ending with a letter or digit',
};

export const NAMESPACE_NAME: Schema & { pattern: string } = {
  ...NAMESPACE_NAME_FORMAT,
  patternErrorMessage: `must be ${LABEL_IN_WORDS}`,
};

export const NAMESPACE_OR_ALL: Schema = {
  ...NAMESPACE_OR_ALL_FORMAT,
  patternErrorMessage: `must be "*", or ${LABEL_IN_WORDS}`,
};

export const SECRET_KEY: Schema = {
  maxLength: 253,
  pattern: '^[-._a-zA-Z0-9]+$',
  patternErrorMessage: 'must be letters, digits, "-", "_" and "."',
};

export const VARIABLE: Schema = {
  maxLength: 63,
  pattern: '^[a-zA-Z_][a-zA-Z0-9_]*$',
  patternErrorMessage: 'must be a CEL identifier: letters, digits and "_", not starting with a digit',
  ...rules({
    rule: `!(self in [${RESERVED_NAMES.map((name) => `'${name}'`).join(', ')}])`,
    message: "is reserved: params, stack, self, each and CEL's keywords cannot name a variable",
    holds: (self) => typeof self !== 'string' || !RESERVED_NAMES.includes(self),
  }),
};

/** Lets any text with `${` through as well. What it evaluates to is checked by the controller. */
export function orExpression({ pattern, patternErrorMessage }: Schema): Schema {
  return {
    maxLength: 2048,
    pattern: `${pattern}|\\$\\{`,
    patternErrorMessage: `${patternErrorMessage}, or hold an expression`,
  };
}
