import type { Output } from '@stackwire/api';
import { isSecret, type KubeObject } from '@stackwire/api/kubernetes';
import type { Write } from '@stackwire/engine';
import { decodeData, fillGenerated } from '@stackwire/engine/manifest';
import { Unknown } from '@stackwire/expr/json';
import { FilesSource, preview, type Forecast } from '@stackwire/preview';
import { requireValid } from '../check/check.ts';
import { NO } from '../failure.ts';
import { sortInput, warnIfNoStacks } from '../files/input.ts';
import { readManifests } from '../files/manifests.ts';
import type { ClusterOptions, FileOptions } from '../flags/shared.ts';
import { MASK, maskText } from '../mask.ts';
import { printObjects, type DataFormat } from '../print-data.ts';
import { complain } from '../terminal.ts';

interface Options extends ClusterOptions, FileOptions {
  kubeVersion: string;
  apiVersions?: string[];
  output: DataFormat;
}

interface Rendered {
  object: KubeObject;
  source: string;
}

export async function run(options: Options): Promise<number> {
  const { namespace = 'default', kubeVersion, apiVersions = [] } = options;
  const input = sortInput(await readManifests(options), namespace);
  requireValid(input);
  warnIfNoStacks(input);
  const files = [...input.objects, ...input.stacks.values().map(({ stored }) => stored as KubeObject)];
  const { forecasts } = await preview(new FilesSource(files, { kubeVersion, apiVersions }), { files, namespace });

  const rendered = forecasts.flatMap(objectsOf);
  printObjects(
    rendered.map(({ object }) => object),
    options.output,
    rendered.map(({ source }) => source),
  );
  for (const { key, idle, notes, problem } of forecasts) {
    if (idle === 'suspended' || idle === 'deleting') {
      complain(`Stack ${key} is ${idle}, so it writes nothing`, 'warning');
    }
    for (const note of notes) complain(`Stack ${key}: ${note}`, 'warning');
    if (problem) complain(`Stack ${key}: ${problem.reason}: ${problem.message}`);
  }
  return forecasts.some(({ problem }) => problem) ? NO : 0;
}

function objectsOf({ key, members, outputs }: Forecast): Rendered[] {
  const written = members.flatMap(({ write, member, before }) => {
    if (write === undefined) return [];
    const manifest = fillGenerated(write.manifest, write.options.generate, before, () => new Unknown());
    const source = `Stack ${key}, resource ${member}${write.verb === 'patch' ? ': a patch, so only the fields that it sets' : ''}`;
    return [{ object: isSecret(manifest) ? maskSecret(manifest, write) : manifest, source }];
  });
  const published = outputs.flatMap(({ after, ref }) => {
    if (after === null) return [];
    const { apiVersion, kind, metadata, spec } = after as Output;
    // The Secret's name is random.
    const secretRef = spec.secretRef && { ...spec.secretRef, name: new Unknown() };
    const object = { apiVersion, kind, metadata, spec: { ...spec, secretRef } } as KubeObject;
    return [{ object, source: `Stack ${key}, output ${ref.name}` }];
  });
  return [...written, ...published];
}

function maskSecret(secret: KubeObject, { sensitiveKeys }: Write): KubeObject {
  if (sensitiveKeys) return { ...secret, data: MASK };
  const masked = Object.entries(decodeData(secret)).map(([key, text]) => [key, maskText(text)] as const);
  return masked.length === 0 ? secret : { ...secret, data: Object.fromEntries(masked) };
}
