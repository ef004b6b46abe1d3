// Three admission policies fill an object's fields from Outputs. `fill` runs once for each Output of the namespace, and
// not at all where there is none. So `keep` carries over what was filled before, and `filled` refuses what neither did.
import type { JsonObject } from '@stackwire/expr/json';
import type { Manifest } from './crds.ts';
import { API_VERSION } from './names.ts';
import { enforced } from './policies.ts';

/** The label that opts an object in, and the annotation that lists its references as `POINTER=OUTPUT:KEY`. */
const FILL = 'stackwire.dev/fill';
/** The annotation in which the mutating policies list the references whose fields hold a real value. */
const FILLED = 'stackwire.dev/filled';

const LABELLED_WRITES = {
  objectSelector: { matchLabels: { [FILL]: 'true' } },
  resourceRules: [
    { apiGroups: ['*'], apiVersions: ['*'], resources: ['*'], operations: ['CREATE', 'UPDATE'], scope: 'Namespaced' },
  ],
};

// The functions below take and give CEL.
const optsIn = (object: string): string =>
  `${object}.metadata.?labels[?'${FILL}'].orValue('') == 'true' && ${object}.metadata.?annotations[?'${FILL}'].hasValue()`;
const listed = (object: string, annotation: string): string =>
  `${object}.metadata.?annotations[?'${annotation}'].orValue('').split(',').map(r, r.trim()).filter(r, r != '')`;
const listedBefore = (annotation: string): string =>
  `oldObject != null && ${optsIn('oldObject')} ? ${listed('oldObject', annotation)} : []`;
const pointerOf = (reference: string): string => `${reference}.substring(0, ${reference}.lastIndexOf('=')).trim()`;
const sourceOf = (reference: string): string => `${reference}.substring(${reference}.lastIndexOf('=') + 1).trim()`;
const keyOf = (reference: string): string => `${sourceOf(reference)}.split(':', 2)[1]`;
const wellFormed = (reference: string): string => `${reference}.matches('^/.+= *[^=: ]+:[^=]+$')`;
const noteFilled = (references: string): string =>
  `[JSONPatch{op: 'add', path: '/metadata/annotations/${FILLED.replace('/', '~1')}', value: ${references}.join(', ')}]`;

/** The selector also matches a write that removes the label, and objects to which a controller copied only that. */
const OPTS_IN = { name: 'opts-in', expression: optsIn('object') };

/** The policies with their bindings, for a cluster that serves MutatingAdmissionPolicy at this version. */
export function inlineReferencePolicies(apiVersion: string): Manifest[] {
  const mutating = (name: string, spec: JsonObject, binding: JsonObject = {}): Manifest[] => [
    {
      apiVersion,
      kind: 'MutatingAdmissionPolicy',
      metadata: { name },
      spec: { matchConstraints: LABELLED_WRITES, ...spec },
    },
    { apiVersion, kind: 'MutatingAdmissionPolicyBinding', metadata: { name }, spec: { policyName: name, ...binding } },
  ];
  return [
    ...mutating('stackwire-inline-keep', keep()),
    ...mutating('stackwire-inline-fill', fill(), { paramRef: { selector: {}, parameterNotFoundAction: 'Allow' } }),
    ...enforced('stackwire-inline-filled', LABELLED_WRITES, filled()),
  ];
}

/** CEL cannot follow a pointer, but a patch can: it adds the stored object for a moment, and copies from that. */
function keep(): JsonObject {
  const stored = '/stackwire-stored';
  return {
    failurePolicy: 'Fail',
    reinvocationPolicy: 'Never',
    matchConditions: [
      OPTS_IN,
      // A new object has nothing to keep, but may have been copied with another's list.
      { name: 'has-a-past', expression: `oldObject != null || object.metadata.?annotations[?'${FILLED}'].hasValue()` },
    ],
    variables: variables({
      before: listedBefore(FILLED),
      kept: `${listed('object', FILL)}.filter(r, r in variables.before && ${wellFormed('r')})`,
      pointers: `variables.kept.map(r, ${pointerOf('r')})`,
      // A copy into a list inserts, so there a removal, written `-POINTER`, comes first. Joining flattens the pairs.
      steps: "variables.pointers.map(p, (p.matches('/[0-9]+$') ? '-' + p + ',' : '') + p).join(',').split(',')",
    }),
    mutations: [
      jsonPatch(noteFilled('variables.kept')),
      jsonPatch(
        `size(variables.kept) == 0 ? [] : [JSONPatch{op: 'add', path: '${stored}', value: oldObject}] + ` +
          "variables.steps.map(s, s.startsWith('-') ? JSONPatch{op: 'remove', path: s.substring(1)} : " +
          `JSONPatch{op: 'copy', from: '${stored}' + s, path: s}) + [JSONPatch{op: 'remove', path: '${stored}'}]`,
      ),
    ],
  };
}

function fill(): JsonObject {
  return {
    paramKind: { apiVersion: API_VERSION, kind: 'Output' },
    // A failure leaves a reference unfilled, which `filled` then names.
    failurePolicy: 'Ignore',
    // Policies run in no fixed order. If `keep` comes later and undoes this, it runs again.
    reinvocationPolicy: 'IfNeeded',
    matchConditions: [
      OPTS_IN,
      // A new value for an immutable field would fail the write that removes a finalizer.
      { name: 'stays', expression: 'oldObject == null || !has(oldObject.metadata.deletionTimestamp)' },
      {
        name: 'names-this-output',
        expression: `object.metadata.?annotations[?'${FILL}'].orValue('').contains(params.metadata.name + ':')`,
      },
    ],
    variables: variables({
      references: listed('object', FILL),
      filled: listed('object', FILLED),
      resolved:
        `variables.references.filter(r, ${wellFormed('r')} && ${sourceOf('r')}.startsWith(params.metadata.name + ':') && ` +
        `has(params.spec.values) && ${keyOf('r')} in params.spec.values)`,
    }),
    mutations: [
      jsonPatch(
        `variables.resolved.map(r, JSONPatch{op: 'replace', path: ${pointerOf('r')}, value: params.spec.values[${keyOf('r')}]}) + ` +
          noteFilled('variables.references.filter(r, r in variables.filled || r in variables.resolved)'),
      ),
    ],
  };
}

function filled(): JsonObject {
  return {
    matchConditions: [OPTS_IN],
    variables: variables({
      // An object from before the policies were installed must stay writable, if only to be deleted.
      before: listedBefore(FILL),
      filled: listed('object', FILLED),
      unfilled: `${listed('object', FILL)}.filter(r, !(r in variables.filled) && !(r in variables.before))`,
      malformed: `variables.unfilled.filter(r, !${wellFormed('r')})`,
    }),
    validations: [
      {
        expression: 'size(variables.malformed) == 0',
        messageExpression: `'${FILL}: ' + variables.malformed[0].split('\\n')[0] + ' is not of the form /POINTER=OUTPUT:KEY, with commas between references'`,
      },
      {
        expression: 'size(variables.unfilled) == 0',
        messageExpression:
          `'${FILL} cannot fill ' + variables.unfilled.join(', ') + ': each needs that Output in the namespace ' + ` +
          "request.namespace + ' with that key in spec.values, and a placeholder at its pointer'",
      },
    ],
  };
}

function variables(expressions: Record<string, string>): JsonObject[] {
  return Object.entries(expressions).map(([name, expression]) => ({ name, expression }));
}

function jsonPatch(expression: string): JsonObject {
  return { patchType: 'JSONPatch', jsonPatch: { expression } };
}
