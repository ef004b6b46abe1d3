import { fail } from '../evaluate/stop.ts';
import { MapValue } from '../value/collections.ts';
import { typeName, UNKNOWN } from '../value/value.ts';
import { CONSTANT, declare, type Family } from './declare.ts';

export const readiness: Family = {
  title: 'Readiness',
  functions: [
    declare(
      'isReady(dyn) -> bool',
      CONSTANT,
      'The [default readiness](readiness.md) of `self`, a member or an item of a `list`. False for null.',
      (_, object) => {
        if (object === null) return false;
        const isReady = object instanceof MapValue ? object.lens?.isReady : undefined;
        if (isReady) return isReady() ?? UNKNOWN;
        const advice = typeName(object) === 'list' ? ': use all(x, isReady(x))' : '';
        return fail(`isReady() takes self, a member or an item of a list, not this ${typeName(object)}${advice}`);
      },
    ),
  ],
};
