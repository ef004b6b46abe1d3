import { API_VERSION } from '@stackwire/api';
import { eventually } from '../../tools/cluster/eventually.ts';
import { conditionOf, type Live, type Objects } from '../../tools/cluster/objects.ts';
import type { Rule } from '../../tools/cluster/tenant.ts';
import type { Scene } from './scene.ts';

export const DOMAIN_AND_REPLICAS = {
  type: 'object',
  required: ['domain', 'replicas'],
  properties: {
    domain: { type: 'string', description: 'Where it is served.' },
    replicas: { type: 'integer', default: 2 },
  },
};

/** The kind WebApp in one test's own group. Each instance keeps a ConfigMap of its name. */
export class WebApps {
  readonly group: string;
  readonly name: string;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.group = `${scene.id}.example.com`;
    this.name = scene.named('web');
  }

  get templateRef(): string {
    return `StackTemplate/${this.name}`;
  }

  get crdRef(): string {
    return `CustomResourceDefinition/webapps.${this.group}`;
  }

  get everyRight(): Rule {
    return { apiGroups: [this.group], resources: ['webapps'], verbs: ['*'] };
  }

  ref(name: string): string {
    return `WebApp.${this.group}/${name}`;
  }

  template(spec: object = {}, api: object = {}): Live {
    const data = { host: '${stack.name}.${params.domain}', count: '${params.replicas}' };
    return {
      apiVersion: API_VERSION,
      kind: 'StackTemplate',
      metadata: { name: this.name },
      spec: {
        api: { group: this.group, kind: 'WebApp', status: { url: 'https://${app.data.host}' }, ...api },
        paramsSchema: DOMAIN_AND_REPLICAS,
        resources: [
          { name: 'app', apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: '${stack.name}' }, data } },
        ],
        ...spec,
      },
    };
  }

  instance(name: string, spec: object = { domain: 'example.com' }): Live {
    return { apiVersion: `${this.group}/v1alpha1`, kind: 'WebApp', metadata: { name }, spec };
  }

  /** Applies the template, and waits until its kind is served. */
  async serve(spec?: object, api?: object): Promise<this> {
    const { objects } = this.#scene;
    await objects.put(this.template(spec, api));
    await hasReason(objects, this.templateRef, 'Resolved');
    await eventually(() => objects.list(`WebApp.${this.group}`));
    return this;
  }
}

/** Waits until the Ready condition of the object's current spec has this reason. */
export function hasReason(objects: Objects, ref: string, reason: string): Promise<Live> {
  return objects.expect(ref, (object) => {
    const ready = conditionOf(object, 'Ready');
    return ready?.reason === reason && ready.observedGeneration === object.metadata.generation;
  });
}
