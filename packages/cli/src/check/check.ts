import type { Output, Stack } from '@stackwire/api';
import { isCrd, kindsOfCrd } from '@stackwire/api/kubernetes';
import { setUp } from '@stackwire/engine';
import type { Client } from '@stackwire/kube';
import { Failure, NO } from '../failure.ts';
import type { Input } from '../files/input.ts';
import type { Manifest } from '../files/manifests.ts';
import { counted } from '../terminal.ts';
import { contractFaults, importedKeys } from './contracts.ts';
import { fieldFaults } from './fields.ts';
import { place, printFinding, type Fault, type Finding } from './finding.ts';
import { generatedCrds, instanceRefusals, onInstance } from './instances.ts';
import { MemberSchemas, templatesFor } from './live.ts';
import { Offers } from './offers.ts';
import { stackRetentionWarnings, templateRetentionWarnings } from './retention.ts';
import { manifestFaults, setupFaults } from './static.ts';
import { wiringFaults } from './wiring.ts';

/** Every fault of the files, in the order that they are written. */
export async function findFaults(input: Input, client: Client | undefined): Promise<Finding[]> {
  const templates = await templatesFor(input, client);
  const memberSchemas = new MemberSchemas(
    [...generatedCrds(input), ...input.objects.filter(isCrd)].flatMap(kindsOfCrd),
    client && new (await import('@stackwire/kube')).Kinds(client),
  );
  const stacks = [...input.stacks.values()].map(({ stored: stack }) => {
    const template = templates.get(stack.spec.templateRef?.name ?? '');
    return { stack, template, setup: setUp(stack, template) };
  });
  const between = wiringFaults(stacks, input.objects);
  const imported = await importedKeys(stacks, new Offers(stacks, input, client));
  const ofStack = new Map<unknown, Fault[]>(
    stacks.map(({ stack, template, setup }) => [
      stack,
      [
        ...setupFaults(stack, template, setup),
        ...(between.get(setup.key) ?? []),
        ...stackRetentionWarnings(stack, setup),
      ],
    ]),
  );

  const findings: Finding[][] = [];
  for (const declared of input.ours) {
    const faults = [manifestFaults(declared), ofStack.get(declared.stored) ?? []];
    if (declared.stored.kind === 'Stack' || declared.stored.kind === 'StackTemplate') {
      const { spec } = declared.stored as unknown as Stack;
      const kinds = await memberSchemas.of(spec);
      const imports = imported.get(declared.stored);
      faults.push(kinds.faults, fieldFaults(spec, kinds.schemas, imports), imports?.unplaced() ?? []);
      if (declared.stored.kind === 'StackTemplate') faults.push(templateRetentionWarnings(spec));
    }
    if (declared.stored.kind === 'Output') faults.push(contractFaults(declared.stored as Output));
    findings.push(placeAll(declared, faults.flat()));
  }
  for (const instance of input.instances) {
    findings.push(
      placeAll(instance, [
        ...instanceRefusals(instance, input),
        ...[...(ofStack.get(instance.stack) ?? []), ...(imported.get(instance.stack)?.unplaced() ?? [])].map(
          onInstance,
        ),
      ]),
    );
  }
  return findings.flat();
}

/** The tests of a file share their manifests. */
const refusals = new WeakMap<Manifest, Finding[]>();

/** What `kubectl apply` would refuse. */
export function findRefusals(input: Input): Finding[] {
  const ofOurs = input.ours.flatMap((declared) => {
    const findings = refusals.get(declared.manifest) ?? placeAll(declared, manifestFaults(declared));
    refusals.set(declared.manifest, findings);
    return findings;
  });
  return [...ofOurs, ...input.instances.flatMap((instance) => placeAll(instance, instanceRefusals(instance, input)))];
}

/** Stops a command whose manifests `kubectl apply` would refuse, and shows where. */
export function requireValid(input: Input): void {
  const findings = findRefusals(input);
  for (const finding of findings) printFinding(finding, process.stderr);
  if (findings.length > 0) throw new Failure(`InvalidSpec: the files have ${counted(findings.length, 'fault')}`, NO);
}

function placeAll({ manifest }: { manifest: Manifest }, faults: Fault[]): Finding[] {
  return faults.map((fault) => place(manifest, fault)).sort((a, b) => a.line - b.line || a.column - b.column);
}
