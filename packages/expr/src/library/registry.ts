import type { Operation } from '../evaluate/operators.ts';
import { fail } from '../evaluate/stop.ts';
import { nearest } from '../nearest.ts';
import { Sensitive, typeName, TypeValue, type Value } from '../value/value.ts';
import { comprehensions } from './comprehensions.ts';
import { conversions } from './conversions.ts';
import type { Family, Macro, Overload } from './declare.ts';
import { encoding } from './encoding.ts';
import { lists } from './lists.ts';
import { maps } from './maps.ts';
import { math } from './math.ts';
import { network } from './network.ts';
import { optionals } from './optionals.ts';
import { quantities } from './quantity.ts';
import { readiness } from './readiness.ts';
import { regex } from './regex.ts';
import { secrets } from './secrets.ts';
import { semver } from './semver.ts';
import { sets } from './sets.ts';
import { strings } from './strings.ts';
import { time } from './time.ts';
import { urls } from './url.ts';

export const FAMILIES: readonly Family[] = [
  conversions,
  comprehensions,
  optionals,
  strings,
  regex,
  lists,
  sets,
  maps,
  math,
  time,
  encoding,
  secrets,
  readiness,
  urls,
  network,
  quantities,
  semver,
];

/** The run-time types that a name in a signature stands for, where they differ from it. */
const ALIASES: Record<string, readonly string[]> = {
  number: ['int', 'uint', 'double'],
  optional: ['optional_type'],
  timestamp: ['google.protobuf.Timestamp'],
  duration: ['google.protobuf.Duration'],
  URL: ['kubernetes.URL'],
  IP: ['net.IP'],
  CIDR: ['net.CIDR'],
  Quantity: ['kubernetes.Quantity'],
  Semver: ['kubernetes.Semver'],
};

export const TYPES: ReadonlyMap<string, TypeValue> = new Map(
  ['bool', 'string', 'bytes', 'list', 'map', 'null_type', 'type', ...Object.values(ALIASES).flat()].map((name) => [
    name,
    new TypeValue(name),
  ]),
);

export interface Shape {
  /** With a leading dot if it is called on a receiver, which is then the first parameter. */
  name: string;
  /** For each parameter, the types that it takes. */
  parameters: readonly (readonly string[])[];
  least: number;
  most: number;
}

export function shapeOf(signature: string): Shape {
  const [, receiver, name = '', list = ''] = /^(?:<([\w|]+)>)?([\w.]+)\((.*)\) -> /.exec(signature) ?? [];
  const written = [receiver, ...list.split(', ')].filter((parameter): parameter is string => Boolean(parameter));
  return {
    name,
    parameters: written.map((parameter) => parameter.match(/\w+/g)?.flatMap((type) => ALIASES[type] ?? [type]) ?? []),
    least: written.length - (list.endsWith('?') ? 1 : 0),
    most: list.endsWith('...') ? Infinity : written.length,
  };
}

type Candidate = Overload & Shape;

const CANDIDATES = Map.groupBy(
  FAMILIES.flatMap((family) => family.functions.map((overload) => ({ ...overload, ...shapeOf(overload.signature) }))),
  ({ name }) => name,
);
const MACROS = Map.groupBy(
  FAMILIES.flatMap((family) => family.macros ?? []),
  ({ name }) => name,
);
const OPERATIONS = new Map([...CANDIDATES].map(([name, candidates]) => [name, dispatcher(name, candidates)]));
const NAMES = [...CANDIDATES.keys(), ...MACROS.keys(), 'has'];
const NAMESPACES = new Set(NAMES.flatMap((name) => /^\w+(?=\.)/.exec(name) ?? []));

function takes({ least, most }: Shape, count: number): boolean {
  return count >= least && count <= most;
}

function accepts(candidate: Candidate, args: readonly Value[]): boolean {
  const { parameters } = candidate;
  if (!takes(candidate, args.length)) return false;
  return args.every((arg, index) => {
    const types = parameters[Math.min(index, parameters.length - 1)] ?? [];
    return types[0] === 'dyn' || types[0] === 'T' || types.includes(typeName(arg));
  });
}

function dispatcher(name: string, candidates: readonly Candidate[]): Operation {
  const closed = candidates[0]?.parameters.map(([type]) => type === 'T') ?? [];
  return (run, operands) => {
    run.spend(operands.length + candidates.length / 2);
    // Opening an unknown ends the work, so first see whether a later operand is sensitive.
    if (operands.some((operand, index) => operand instanceof Sensitive && !closed[index])) run.taint();
    const args = operands.map((operand, index) => (closed[index] ? operand : run.open(operand)));
    const match = candidates.find((candidate) => accepts(candidate, args));
    if (!match) fail(`${describeCall(name, args.map(typeName))} is not defined; ${usage(name)}`);
    match.cost.charge(run, args);
    return match.call(run, ...args);
  };
}

function describeCall(name: string, types: readonly string[]): string {
  const shown = types.slice(0, 6);
  return name.startsWith('.') ? `<${shown[0]}>${name}(${shown.slice(1).join(', ')})` : `${name}(${shown.join(', ')})`;
}

function usage(name: string): string {
  const forms = [...(CANDIDATES.get(name) ?? []), ...(MACROS.get(name) ?? [])];
  return `expected ${forms.map(({ signature }) => signature.replace(/ -> .*/, '')).join(' or ')}`;
}

/** `count` includes the receiver. */
export function findOperation(name: string, count: number): Operation | undefined {
  return CANDIDATES.get(name)?.some((candidate) => takes(candidate, count)) ? OPERATIONS.get(name) : undefined;
}

export function findMacro(name: string, count: number): Macro | undefined {
  return MACROS.get(name)?.find((macro) => macro.arities.includes(count));
}

export function isFunction(name: string): boolean {
  return CANDIDATES.has(name) || MACROS.has(name);
}

export function isNamespace(name: string): boolean {
  return NAMESPACES.has(name);
}

/** Why a call with this many arguments matches nothing. */
export function explainCall(name: string, count: number): string {
  const bare = name.replace(/^\./, '');
  if (isFunction(name)) return `${bare}() does not take ${count} argument${count === 1 ? '' : 's'}; ${usage(name)}`;
  const otherStyle = name === bare ? `.${name}` : bare;
  if (isFunction(otherStyle)) return `${bare}() is not called this way; ${usage(otherStyle)}`;
  const meant = nearest(name, NAMES)?.replace(/^\./, '');
  return `unknown function ${bare.slice(0, 100)}()${meant === undefined ? '' : ` (did you mean ${meant}()?)`}`;
}
