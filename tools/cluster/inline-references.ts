import { execFileSync } from 'node:child_process';

const minor = Number(/v1\.(\d+)/.exec(execFileSync('kube-apiserver', ['--version'], { encoding: 'utf8' }))?.[1]);

/** What turns inline references on, or undefined where this version of Kubernetes cannot serve them. */
export const INLINE_REFERENCES =
  minor < 34
    ? undefined
    : {
        apiServerFlags: [
          '--feature-gates=MutatingAdmissionPolicy=true',
          '--runtime-config=admissionregistration.k8s.io/v1beta1=true',
        ],
        helmArgs: ['--set=inlineReferences.enabled=true'],
      };
