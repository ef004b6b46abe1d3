import type { Operation } from '../evaluate/operators.ts';
import type { Macro } from '../library/declare.ts';
import type { Value } from '../value/value.ts';

/** Offsets into the expression's source. `at` is where a caret goes. */
export interface Span {
  start: number;
  end: number;
  at: number;
}

interface Selectable extends Span {
  /** The field selection that is applied to this node, if there is one. */
  next: Select | undefined;
}

export type Mode = 'plain' | 'optional' | 'has';

export interface Entry {
  value: Node;
  /** Written with `?`, and left out when empty. */
  optional: boolean;
}

export type Constant = Span & { kind: 'constant'; value: Value };
/** `probed` if it is only compared with null, or asked for a key by `in`. */
export type Variable = Selectable & { kind: 'variable'; name: string; probed: boolean };
export type Local = Span & { kind: 'local'; slot: number };
export type Select = Selectable & { kind: 'select'; operand: Node; field: string; mode: Mode };
export type Index = Selectable & { kind: 'index'; operand: Node; index: Node; mode: Mode };
export type Call = Span & { kind: 'call'; operation: Operation; operands: readonly Node[] };
export type HostCall = Span & { kind: 'host'; name: string; receiver: Node; operands: readonly Node[] };
export type Logic = Span & { kind: 'logic'; decisive: boolean; left: Node; right: Node };
export type Conditional = Span & { kind: 'conditional'; condition: Node; whenTrue: Node; whenFalse: Node };
export type ListLiteral = Span & { kind: 'list'; entries: readonly Entry[] };
export type MapLiteral = Span & { kind: 'map'; entries: readonly (Entry & { key: Node })[] };
/** What could not be compiled. Evaluating it is an error. */
export type Invalid = Span & { kind: 'invalid'; message: string; limit: boolean };

export type MacroCall = Span & {
  kind: 'macro';
  macro: Macro;
  target: Node;
  /** Of its first variable; a second one has the next. */
  slot: number;
  variables: number;
  filter: Node | undefined;
  body: Node;
};

export type Node =
  | Constant
  | Variable
  | Local
  | Select
  | Index
  | Call
  | HostCall
  | Logic
  | Conditional
  | ListLiteral
  | MapLiteral
  | MacroCall
  | Invalid;

/** A compiled expression. It is shared by all who wrote the same source, and never changes. */
export interface Expression {
  source: string;
  root: Node;
  invalid: readonly Invalid[];
  /** Each use of a free variable. */
  variables: readonly Variable[];
  hostCalls: readonly HostCall[];
  /** The built-in names that it uses, such as `json` or `int`, which a declared name would shadow. */
  builtins: readonly string[];
}
