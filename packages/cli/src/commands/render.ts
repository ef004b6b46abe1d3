import { isSecret, type KubeObject } from '@stackwire/api/kubernetes';
import { FilesGround, manifestToSend, preview, type Forecast } from '@stackwire/controller';
import type { Write } from '@stackwire/engine';
import { decodeData } from '@stackwire/engine/manifest';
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
  const { forecasts } = await preview(new FilesGround(files, { kubeVersion, apiVersions }), files, namespace);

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
    const manifest = manifestToSend(write, before);
    const source = `Stack ${key}, resource ${member}${write.verb === 'patch' ? ': a patch, so only the fields that it sets' : ''}`;
    return [{ object: isSecret(manifest) ? maskSecret(manifest, write) : manifest, source }];
  });
  const published = outputs.flatMap(({ after, ref }) => {
    if (after === null) return [];
    const { status: _, ...object } = after;
    return [{ object: object as KubeObject, source: `Stack ${key}, output ${ref.name}` }];
  });
  return [...written, ...published];
}

function maskSecret(secret: KubeObject, { sensitiveKeys }: Write): KubeObject {
  if (sensitiveKeys) return { ...secret, data: MASK };
  const masked = Object.entries(decodeData(secret)).map(([key, text]) => [key, maskText(text)] as const);
  return masked.length === 0 ? secret : { ...secret, data: Object.fromEntries(masked) };
}
