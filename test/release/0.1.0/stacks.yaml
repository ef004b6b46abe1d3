# Each Stack has an account of its own, so that none borrows another's rights.
# The recorder later drops the members named `former…`, so that their Namespace and CRD get `holdsRetained`.
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: db, namespace: data}
spec:
  serviceAccountName: db
  resources:
    - name: password
      generate: {password: {length: 16}}
      apply: {apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {user: app}}
    - name: service
      apply: {apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}}
    - name: claim
      deletionPolicy: Retain
      apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: db}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
    - name: server
      apply:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec:
          serviceName: ${service.metadata.name}
          selector: {matchLabels: {app: db}}
          template:
            metadata: {labels: {app: db}, annotations: {checksum: "${checksum(password)}"}}
            spec: {containers: [{name: db, image: "db:1"}]}
    - name: migrate
      dependsOn: [server]
      recreate: true
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: migrate}
        spec: {ttlSecondsAfterFinished: 86400, template: {spec: {restartPolicy: Never, containers: [{name: job, image: "migrate:1"}]}}}
    - name: seed
      dependsOn: [migrate]
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: seed}
        spec: {ttlSecondsAfterFinished: 0, template: {spec: {restartPolicy: Never, containers: [{name: job, image: "seed:1"}]}}}
  outputs:
    - name: db
      values: {host: "${service.metadata.name}.data.svc", port: "${service.spec.ports[0].port}", seeded: "${seed.status.succeeded}"}
      secretValues: {password: "${password.stringData.password}"}
      exportTo: {namespaceSelector: {matchLabels: {tier: web}}}
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: platform, namespace: data}
spec:
  serviceAccountName: platform
  resources:
    - {name: archive, apply: {apiVersion: v1, kind: Namespace, metadata: {name: archive}}}
    - {name: scratch, apply: {apiVersion: v1, kind: Namespace, metadata: {name: scratch}}}
    - {name: vault, apply: {apiVersion: v1, kind: Namespace, metadata: {name: vault}}}
    - name: formerLedger
      deletionPolicy: Retain
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: ledger, namespace: "${vault.metadata.name}"}, data: {total: "6"}}
    - name: ledger
      deletionPolicy: Retain
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: ledger, namespace: "${archive.metadata.name}"}, data: {total: "7"}}
    - name: notes
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: "${scratch.metadata.name}"}, data: {a: b}}
    - name: crd
      apply:
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: widgets.example.com}
        spec:
          group: example.com
          scope: Namespaced
          names: {kind: Widget, plural: widgets}
          versions:
            - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - name: kept
      dependsOn: [crd]
      deletionPolicy: Retain
      apply: {apiVersion: example.com/v1, kind: Widget, metadata: {name: kept}, spec: {size: 1}}
    - name: formerWidget
      dependsOn: [crd]
      deletionPolicy: Retain
      apply: {apiVersion: example.com/v1, kind: Widget, metadata: {name: former}, spec: {size: 1}}
    - name: widget
      dependsOn: [crd]
      readyWhen: self.status.phase == 'Up'
      apply: {apiVersion: example.com/v1, kind: Widget, metadata: {name: main}, spec: {size: 2}}
  outputs:
    - {name: platform, values: {phase: "${widget.status.phase}"}}
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: web, namespace: shop}
spec:
  serviceAccountName: web
  imports:
    - {name: db, namespace: data}
    - {name: facts, namespace: data}
    - {name: flags, optional: true}
    - {name: absent, optional: true}
  checks:
    - {name: region, expression: "facts.region != ''", message: The region is empty.}
  resources:
    - {name: url, value: "db://${db.host}:${db.port}"}
    - {name: legacy, adopt: true, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: legacy}, data: {mode: new}}}
    - name: env
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: env}, data: {URL: "${url}", PORT: "${db.port}", BETA: "${flags.?beta}"}}
    - name: credentials
      apply: {apiVersion: v1, kind: Secret, metadata: {name: credentials}, stringData: {password: "${db.password}", token: "${facts.token}"}}
    - name: zones
      forEach: ${facts.zones}
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: "zone-${each.value}"}, data: {index: "${each.key}"}}
    - {name: excluded, when: "false", apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: excluded}}}
    - {name: account, apply: {apiVersion: v1, kind: ServiceAccount, metadata: {name: app}}}
    - name: app
      createOnly: [spec.replicas]
      apply:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 1
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}, annotations: {checksum: "${checksum([env, credentials])}", env: "${checksum(env)}"}}
            spec: {serviceAccountName: "${account.metadata.name}", containers: [{name: app, image: "web:1"}]}
    - name: child
      apply:
        apiVersion: stackwire.dev/v1alpha1
        kind: Stack
        metadata: {name: child}
        spec:
          serviceAccountName: child
          deletionPolicy: Retain
          resources:
            - {name: kept, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: child-kept}, data: {owner: "$${stack.name}"}}}
            - {name: dropped, deletionPolicy: Delete, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: child-dropped}}}
  outputs:
    - {name: web, values: {url: "${url}"}}
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: tuning, namespace: shop}
spec:
  serviceAccountName: tuning
  imports:
    - {name: facts, namespace: data}
  resources:
    - {name: source, read: {apiVersion: v1, kind: ConfigMap, name: env}}
    - {name: found, list: {apiVersion: v1, kind: ConfigMap, selector: {matchLabels: {role: settings}}}}
    - name: settings
      forceConflicts: true
      patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {level: debug, added: "${source.data.PORT}"}}
    - name: counted
      patch: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {counted: "${size(found)}"}}
    - name: login
      forceConflicts: true
      patch: {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: "${facts.token}", added: made-up}}
    - name: concealed
      forceConflicts: true
      patch: {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: "${{facts.token == '' ? 'none' : 'user': 'made-up-user'}}"}
    - name: proxy
      forceConflicts: true
      patch: {apiVersion: apps/v1, kind: Deployment, metadata: {name: proxy, labels: {tuned: "true"}}, spec: {replicas: 2}}
---
apiVersion: stackwire.dev/v1alpha1
kind: StackTemplate
metadata: {name: site}
spec:
  paramsSchema:
    type: object
    properties: {title: {type: string}, pages: {type: integer, default: 3}}
  imports:
    - {name: web}
  resources:
    - name: page
      overlay: {from: {data: {theme: dark}}, allow: [data.theme]}
      apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: "${stack.name}"}, data: {title: "${params.title}", pages: "${params.pages}", url: "${web.url}"}}
  outputs:
    - {name: "${stack.name}", values: {pages: "${params.pages}"}}
---
apiVersion: stackwire.dev/v1alpha1
kind: Stack
metadata: {name: blog, namespace: shop}
spec: {serviceAccountName: blog, templateRef: {name: site}, params: {title: Blog}}
