import { describeRef, isSecret, objectAt, withMark, type KubeObject, type ObjectRef } from '@stackwire/api/kubernetes';
import { isJsonObject, Unknown, type Json, type JsonObject, type Path } from '@stackwire/expr/json';
import { fit } from '../manifest/fit.ts';
import { foldStringData, generatedLength } from '../manifest/secret.ts';
import { withoutUnset } from '../manifest/unset.ts';
import type { Context, Rendered } from './context.ts';
import { COSTS } from './costs.ts';
import { isProblem, type Problem } from './outcome.ts';
import { overlaid } from './overlay.ts';
import { objectProduct, UNKNOWN_PRODUCT, type Product, type Target } from './product.ts';
import { homeIn } from './remote.ts';
import { claimOf, type Run, type Write } from './run.ts';

/** Set by the API server, and so dropped from a manifest that was copied from a live object. */
const SERVER_FIELDS = new Set([
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'uid',
]);

/** A write, with what an `apply` needs to know besides. */
export interface ManifestWrite extends Write {
  /** The manifest with its blank keys, if it has any. */
  asWritten?: KubeObject | undefined;
  /** Its kind is defined by a CRD. */
  custom?: boolean;
  /** All that the pass has asked for so far. */
  wanted?: ReadonlyMap<string, Write>;
}

/** Runs an `apply` or a `patch`. `sensitive` are the sensitive paths of its body. */
export function write(
  target: Target,
  sensitive: Path[],
  context: Context,
  run: Run,
): Product | Problem | Promise<Product | Problem> {
  return run.step(target.member, () => {
    const { member, kind } = target;
    const finished = finishManifest(target, sensitive, context, run);
    if (finished instanceof Unknown) return UNKNOWN_PRODUCT;
    if (isProblem(finished)) return finished;
    const sensitiveKeys = finished.sensitive.some((path) => path.length === 1);
    const { json: asWritten } = finished;
    const manifest = withoutUnset(asWritten, kind);
    const folded = (json: KubeObject): KubeObject => (isSecret(json) ? foldStringData(json) : json);
    const wanted: ManifestWrite = {
      verb: member.verb === 'patch' ? 'patch' : 'apply',
      member: member.name,
      layer: member.layer,
      ref: target.ref,
      manifest: folded(manifest),
      asWritten: manifest === asWritten ? undefined : folded(asWritten),
      custom: kind.custom,
      wanted: run.wanted,
      resource: kind.resource,
      schema: kind.schema,
      deletionPolicy: run.setup.policies.get(member.name),
      options: member.options,
      imports: run.imports,
      sensitiveKeys,
    };
    const rivalry = claim(wanted, target.ref, context, run);
    if (rivalry !== undefined) return rivalry;
    // Started inside the step, since the first work on a large manifest is not small either.
    return run
      .write(wanted)
      .then((live) =>
        isProblem(live)
          ? live.at(context.place)
          : (run.intake.take([live])?.at(context.place) ??
            objectProduct(live, kind, context, { sensitiveKeys }, target.ref)),
      );
  });
}

function claim(wanted: Write, ref: ObjectRef, context: Context, run: Run): Problem | undefined {
  const key = claimOf(ref, wanted.verb === 'patch' ? wanted.member : undefined);
  const rival = run.wanted.get(key);
  if (rival === undefined) return void run.wanted.set(key, wanted);
  const other = rival.member === wanted.member ? 'another entry of its forEach' : `resource "${rival.member}"`;
  return context.fail('Conflict', [], `${describeRef(ref)} is also written by ${other}: give each its own name`);
}

/** A rendered body, made whole: fitted to its schema, overlaid, placed and marked. */
function finishManifest(
  target: Target,
  sensitive: Path[],
  context: Context,
  run: Run,
): (Rendered & { json: KubeObject }) | Problem | Unknown {
  const { ref, kind, member, body } = target;
  const { generate } = member.options;
  if (generate !== undefined) {
    if (!isSecret(ref)) return context.fail('InvalidSpec', ['generate'], 'is only for a Secret');
    const unpaid = context.spend(generatedLength(generate) * COSTS.generatedCharacter, ['generate']);
    if (unpaid !== undefined) return unpaid;
  }
  // Placed first as well, so that an overlay may repeat a namespace that the manifest leaves to its default.
  const base = fit(body, kind.schema);
  const result = member.overlay
    ? overlaid({ json: placed(base, ref), sensitive }, member.overlay, target, context, run.overlays)
    : { json: base, sensitive };
  if (isProblem(result) || result instanceof Unknown) return result;
  const named = placed(result.json, ref);
  const manifest = member.verb === 'apply' ? withMark(named, run.setup.key, homeIn(run, ref)) : named;
  const misshapen = ['data', 'stringData'].find((field) => isSecret(ref) && !isMap(manifest[field] ?? {}));
  if (misshapen !== undefined) return context.fail('EvaluationFailed', [misshapen], 'must be a map');
  return { ...result, json: manifest };
}

const isMap = (value: Json): boolean => isJsonObject(value) || value instanceof Unknown;

/** A copy that names exactly this object. */
function placed(manifest: JsonObject, { apiVersion, kind, namespace, name }: ObjectRef): KubeObject {
  const given = Object.entries(objectAt(manifest, 'metadata'));
  const kept = given.filter(([field]) => field !== 'namespace' && !SERVER_FIELDS.has(field));
  const metadata = { ...Object.fromEntries(kept), name, ...(namespace !== undefined && { namespace }) };
  return { ...manifest, apiVersion, kind, metadata };
}
