{{- /* Generated from packages/api by ./dev generate. Deleting a CRD would delete every Stack, so these outlive the release. */ -}}
{{- if .Values.crds.enabled }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stacks.stackwire.dev
spec:
  group: stackwire.dev
  scope: Namespaced
  names:
    kind: Stack
    listKind: StackList
    plural: stacks
    singular: stack
    shortNames:
      - sws
    categories:
      - stackwire
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Account
          type: string
          jsonPath: .spec.serviceAccountName
          priority: 1
        - name: Template
          type: string
          jsonPath: .spec.templateRef.name
          priority: 1
        - name: Suspended
          type: boolean
          jsonPath: .spec.suspend
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
              description: The group and version of this schema.
              enum:
                - stackwire.dev/v1alpha1
            kind:
              type: string
              description: The kind of this object.
              enum:
                - Stack
            metadata:
              type: object
            spec:
              type: object
              properties:
                serviceAccountName:
                  type: string
                  description: The account, in the Stack's namespace, that every member is read and written as.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  default: stackwire
                params:
                  type: object
                  description: Free-form data, which expressions see as `params`. It is never scanned for expressions.
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
                templateRef:
                  type: object
                  required:
                    - name
                  properties:
                    name:
                      type: string
                      description: The StackTemplate.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  description: Takes `imports`, `resources`, `checks` and `outputs` from a template. The Stack may not have its own.
                instanceRef:
                  type: object
                  required:
                    - apiVersion
                    - kind
                    - name
                  properties:
                    apiVersion:
                      type: string
                      description: Its group and version.
                      maxLength: 253
                    kind:
                      type: string
                      description: Its kind.
                      maxLength: 63
                    name:
                      type: string
                      description: Its name, which expressions see as `stack.name`.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                  description: The instance that this Stack is kept for. Only the controller may set or change it.
                  x-kubernetes-map-type: atomic
                deletionPolicy:
                  type: string
                  description: What becomes of an applied object that is no longer wanted, unless its member says otherwise. Outputs are never retained.
                  enum:
                    - Delete
                    - Retain
                  default: Delete
                deletionProtection:
                  type: boolean
                  description: If true, admission refuses to delete the Stack, unless its namespace is terminating.
                suspend:
                  type: boolean
                  description: If true, no member or Output value is written. Status, `exportTo` and deletion still proceed.
                imports:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The name of the Output. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                      namespace:
                        type: string
                        description: The namespace of the Output. Defaults to the Stack's. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$|\$\{
                      as:
                        type: string
                        description: The variable by which expressions use this import. Defaults to `name`.
                        maxLength: 63
                        pattern: ^[a-zA-Z_][a-zA-Z0-9_]*$
                        x-kubernetes-validations:
                          - rule: "!(self in ['params', 'stack', 'self', 'each', 'as', 'break', 'const', 'continue', 'else', 'false', 'for', 'function', 'if', 'import', 'in', 'let', 'loop', 'namespace', 'null', 'package', 'return', 'true', 'var', 'void', 'while'])"
                            message: "is reserved: params, stack, self, each and CEL's keywords cannot name a variable"
                      optional:
                        type: boolean
                        description: If true, the variable is null while the Output is unavailable, and the Stack goes on.
                      waitForReady:
                        type: boolean
                        description: If true, the whole Stack is held while the Output is not Ready. Otherwise it uses the last good values.
                      when:
                        description: A condition over `params` and `stack`. If false, the variable is null.
                        x-kubernetes-preserve-unknown-fields: true
                      kubeconfigSecretRef:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: The Secret, which is read as the Stack's account. May be an expression; in an import, over `params` and `stack`.
                            maxLength: 2048
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                          key:
                            type: string
                            description: The key that holds the kubeconfig. Defaults to `value`.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                        description: Reads or writes in another cluster, with the kubeconfig in this Secret of the Stack's namespace. The controller must run with `--allow-remote-clusters`, and for `apply` and `patch` with `--allow-remote-writes` too.
                    description: One Output to use. The variable is the map of the Output's values and secret values.
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                  description: Outputs to use. The Stack writes nothing until the required ones are available.
                  x-kubernetes-list-type: atomic
                  maxItems: 500
                  x-kubernetes-validations:
                    - rule: "size(self) < 2 || size(self) > 16 || self.all(a, self.exists_one(b, (has(a.__as__) ? a.__as__ : a.name) in [(has(b.__as__) ? b.__as__ : b.name)]))"
                      message: "two imports have the same variable: give one another name with \"as\""
                resources:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The variable by which expressions use this member.
                        maxLength: 63
                        pattern: ^[a-zA-Z_][a-zA-Z0-9_]*$
                        x-kubernetes-validations:
                          - rule: "!(self in ['params', 'stack', 'self', 'each', 'as', 'break', 'const', 'continue', 'else', 'false', 'for', 'function', 'if', 'import', 'in', 'let', 'loop', 'namespace', 'null', 'package', 'return', 'true', 'var', 'void', 'while'])"
                            message: "is reserved: params, stack, self, each and CEL's keywords cannot name a variable"
                      read:
                        description: Watches one object. The variable is that object.
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The group and version, such as `apps/v1`.
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: The kind, such as `Deployment`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespace:
                            description: Defaults to the Stack's namespace. Ignored for a cluster-scoped kind.
                            x-kubernetes-preserve-unknown-fields: true
                          name:
                            description: The name of the object.
                            x-kubernetes-preserve-unknown-fields: true
                          optional:
                            description: If true, the variable is null while the object or its kind is absent. Otherwise the member waits.
                            x-kubernetes-preserve-unknown-fields: true
                      list:
                        description: Watches the objects of one kind. The variable is a list of them, sorted by namespace and name.
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The group and version, such as `apps/v1`.
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: The kind, such as `Deployment`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespace:
                            description: Defaults to the Stack's namespace. Ignored for a cluster-scoped kind.
                            x-kubernetes-preserve-unknown-fields: true
                          allNamespaces:
                            description: If true, lists in every namespace.
                            x-kubernetes-preserve-unknown-fields: true
                          selector:
                            description: A label selector, with `matchLabels` and `matchExpressions`. Without one, every object is listed.
                            x-kubernetes-preserve-unknown-fields: true
                          optional:
                            description: If true, the list is empty while the kind is absent. Otherwise the member waits.
                            x-kubernetes-preserve-unknown-fields: true
                      apply:
                        description: A manifest to create and own, by server-side apply with conflicts forced. The variable is the live object.
                        x-kubernetes-preserve-unknown-fields: true
                      patch:
                        description: A partial manifest. The Stack owns these fields of an object that it never creates or deletes. The variable is the live object.
                        x-kubernetes-preserve-unknown-fields: true
                      value:
                        description: Any value, which the variable then names.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      when:
                        description: "A condition. If false, the member is excluded: its variable is null and its objects are pruned."
                        x-kubernetes-preserve-unknown-fields: true
                      forEach:
                        description: A list or map. The verb runs once for each entry, with `each.key` and `each.value`, and the variable is the list of results.
                        x-kubernetes-preserve-unknown-fields: true
                      readyWhen:
                        description: A condition on `self` that replaces the default readiness. With `forEach`, it must hold for each entry.
                        x-kubernetes-preserve-unknown-fields: true
                      dependsOn:
                        type: array
                        items:
                          type: string
                          description: The name of a member.
                        description: Members that must be ready, or excluded, before each run of this one.
                        x-kubernetes-list-type: atomic
                      deletionPolicy:
                        type: string
                        description: "For `apply`: `Delete`, or `Retain` to leave the object in place. Defaults to the Stack's policy. For `patch`: `Retain` leaves the patched fields, and the default is always `Delete`. May be an expression over `params` and `stack`."
                        maxLength: 2048
                        pattern: ^(Delete|Retain)$|\$\{
                      adopt:
                        type: boolean
                        description: "For `apply`: takes over an existing object that is in no other Stack's inventory, with the fields that `kubectl apply` owned in it."
                      createOnly:
                        type: array
                        items:
                          type: string
                          description: A path, such as `spec.replicas` or `spec.containers[name=app].image`.
                        description: "For `apply`: paths that are set at creation and afterwards left to others."
                        x-kubernetes-list-type: atomic
                      recreate:
                        type: boolean
                        description: "For `apply`: deletes and creates the object again when an update is invalid but a fresh create is valid. Never with `Retain`. A running Job finishes first."
                      generate:
                        type: object
                        description: "For `apply` of a Secret: keys to fill, once, with random letters and digits. Existing values are kept."
                        additionalProperties:
                          type: object
                          properties:
                            length:
                              type: integer
                              format: int64
                              description: The number of characters. Defaults to 32.
                              minimum: 1
                              maximum: 4096
                          description: How to fill one key.
                      overlay:
                        type: object
                        required:
                          - allow
                        properties:
                          from:
                            description: "A partial manifest to merge over the rendered one: a map, YAML text, or null for none."
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          allow:
                            type: array
                            items:
                              type: string
                              description: A path, such as `spec.template.spec.containers[*].resources`.
                            description: The paths under which the overlay may set fields.
                            x-kubernetes-list-type: atomic
                        description: "For `apply` and `patch`: lets someone else tune the manifest, within limits."
                      forceConflicts:
                        type: boolean
                        description: "For `patch`: takes fields that another manager owns."
                      kubeconfigSecretRef:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: The Secret, which is read as the Stack's account. May be an expression; in an import, over `params` and `stack`.
                            maxLength: 2048
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                          key:
                            type: string
                            description: The key that holds the kubeconfig. Defaults to `value`.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                        description: Reads or writes in another cluster, with the kubeconfig in this Secret of the Stack's namespace. The controller must run with `--allow-remote-clusters`, and for `apply` and `patch` with `--allow-remote-writes` too.
                    description: "A name and exactly one verb: `read`, `list`, `apply`, `patch` or `value`."
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "(has(dyn(self).read) ? 1 : 0) + (has(dyn(self).list) ? 1 : 0) + (has(dyn(self).apply) ? 1 : 0) + (has(dyn(self).patch) ? 1 : 0) + (has(dyn(self).value) ? 1 : 0) == 1 || ((has(dyn(self).read) ? 1 : 0) + (has(dyn(self).list) ? 1 : 0) + (has(dyn(self).apply) ? 1 : 0) + (has(dyn(self).patch) ? 1 : 0) + (has(dyn(self).value) ? 1 : 0) == 0 && size(dyn(self)) > (has(dyn(self).name) ? 1 : 0) + (has(dyn(self).when) ? 1 : 0) + (has(dyn(self).forEach) ? 1 : 0) + (has(dyn(self).readyWhen) ? 1 : 0) + (has(dyn(self).dependsOn) ? 1 : 0) + (has(dyn(self).deletionPolicy) ? 1 : 0) + (has(dyn(self).adopt) ? 1 : 0) + (has(dyn(self).createOnly) ? 1 : 0) + (has(dyn(self).recreate) ? 1 : 0) + (has(dyn(self).generate) ? 1 : 0) + (has(dyn(self).overlay) ? 1 : 0) + (has(dyn(self).forceConflicts) ? 1 : 0) + (has(dyn(self).kubeconfigSecretRef) ? 1 : 0))"
                        message: "needs exactly one verb of read, list, apply, patch, value (kubectl apply drops \"value: null\": write null as an expression)"
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                      - rule: "!has(dyn(self).readyWhen) || dyn(self).readyWhen != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .readyWhen
                      - rule: "!has(dyn(self).forEach) || dyn(self).forEach != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .forEach
                  description: The members. Their order comes from their expressions, not from their position.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
                checks:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - expression
                    properties:
                      name:
                        type: string
                        description: Names the check in status and messages.
                        maxLength: 63
                        pattern: ^[a-zA-Z0-9_][-a-zA-Z0-9_.]*$
                      expression:
                        description: The condition that must hold.
                        x-kubernetes-preserve-unknown-fields: true
                      message:
                        type: string
                        description: What to report while it does not. May hold expressions.
                      blocks:
                        type: string
                        description: What waits for the check. With `Writes`, the default, the Stack writes nothing, so the check may not use an `apply` or `patch` member. With `Outputs`, only those wait.
                        enum:
                          - Writes
                          - Outputs
                    description: A condition that holds the Stack back while it is false.
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).expression) || dyn(self).expression != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .expression
                  description: Conditions that hold back writes or outputs.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
                outputs:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The name of the Output. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                      values:
                        description: A map of values, or one expression that gives a map. Types are kept.
                        x-kubernetes-preserve-unknown-fields: true
                      secretValues:
                        description: A map of strings, or one expression that gives one. They are kept in a Secret, not in the Output.
                        x-kubernetes-preserve-unknown-fields: true
                      exportTo:
                        type: object
                        properties:
                          namespaces:
                            description: A list of namespaces, where `"*"` is all of them. May hold expressions over `params` and `stack`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespaceSelector:
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that must all be present with these values.
                                additionalProperties:
                                  type: string
                                  description: A label value.
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                      description: The label.
                                    operator:
                                      type: string
                                      description: How the label is compared.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                    values:
                                      type: array
                                      items:
                                        type: string
                                        description: A label value.
                                      description: The values for `In` and `NotIn`.
                                      x-kubernetes-list-type: atomic
                                  description: A requirement on one label.
                                description: Requirements that must all hold.
                                x-kubernetes-list-type: atomic
                            description: Selects namespaces by their labels. An empty selector matches every namespace.
                            x-kubernetes-map-type: atomic
                        description: "The other namespaces that may import the Output: the union of both fields."
                      dependsOn:
                        type: array
                        items:
                          type: string
                          description: The name of a member.
                        description: Members that every write of the Output waits for. Without it, the Output is created once all members are ready, and then follows its expressions.
                        x-kubernetes-list-type: atomic
                      when:
                        description: A condition over `params` and `stack`. If false, the Output is not published.
                        x-kubernetes-preserve-unknown-fields: true
                      description:
                        type: string
                        description: What the Output is, for the Catalogs of those who may import it.
                        maxLength: 1024
                      keys:
                        type: object
                        description: "What the Output promises: for each key of a value or a secret value, an OpenAPI v3 schema as in a CRD. An entry may also have `optional: true`, `deprecated` with a text, or `removed: true`."
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
                      rollout:
                        type: object
                        properties:
                          steps:
                            type: array
                            items:
                              type: object
                              properties:
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      description: Labels that must all be present with these values.
                                      additionalProperties:
                                        type: string
                                        description: A label value.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - operator
                                        properties:
                                          key:
                                            type: string
                                            description: The label.
                                          operator:
                                            type: string
                                            description: How the label is compared.
                                            enum:
                                              - In
                                              - NotIn
                                              - Exists
                                              - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                              description: A label value.
                                            description: The values for `In` and `NotIn`.
                                            x-kubernetes-list-type: atomic
                                        description: A requirement on one label.
                                      description: Requirements that must all hold.
                                      x-kubernetes-list-type: atomic
                                  description: Selects namespaces by their labels. An empty selector matches every namespace.
                                  x-kubernetes-map-type: atomic
                                soak:
                                  type: string
                                  description: How long its consumers must have been Ready with the revision before the next step.
                                  maxLength: 32
                                  pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                                approval:
                                  type: boolean
                                  description: If true, it starts only after `stackwire rollout approve`.
                                maxConcurrent:
                                  type: integer
                                  format: int64
                                  description: How many consumers may have the revision and not be Ready yet.
                                  minimum: 1
                              description: One group of consumers. Without a selector, it has all that no earlier step has.
                            description: A consumer is in the first step that selects its namespace. The rest make a last step.
                            x-kubernetes-list-type: atomic
                            maxItems: 20
                          progressDeadline:
                            type: string
                            description: How long a consumer has to become Ready with the revision. Defaults to `10m`.
                            maxLength: 32
                            pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                          maxFailures:
                            type: integer
                            format: int64
                            description: How many consumers may fail before nobody else gets the revision. Defaults to 0.
                            minimum: 0
                          onFailure:
                            type: string
                            description: "`Halt`, the default, leaves all as they are until the failures clear. `Rollback` gives everyone the stable revision."
                            enum:
                              - Halt
                              - Rollback
                          preflight:
                            type: boolean
                            description: If false, the revision is not first tried on each consumer by dry run.
                        description: Who gets a new revision when. Left empty, it tries the revision on every consumer first, and then gives it to all.
                        x-kubernetes-map-type: atomic
                      revisionHistoryLimit:
                        type: integer
                        format: int64
                        description: How many revisions `status.revisions` lists, besides those in use. Defaults to 5.
                        minimum: 0
                        maximum: 100
                    description: One Output to publish in the Stack's namespace.
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                  description: Outputs to publish.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
              description: What the Stack imports, reads, writes and publishes.
              default: {}
              x-kubernetes-validations:
                - rule: "!has(self.templateRef) || (!has(self.imports) || size(self.imports) == 0) && (!has(self.resources) || size(self.resources) == 0) && (!has(self.checks) || size(self.checks) == 0) && (!has(self.outputs) || size(self.outputs) == 0)"
                  message: "cannot be combined with imports, resources, checks, outputs: the template supplies those"
                  fieldPath: .templateRef
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  format: int64
                  description: The generation that this status describes.
                  default: -1
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                        description: What the condition is about.
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                        description: The cause, as one word for programs.
                      message:
                        type: string
                        description: The cause, and what to do about it, for people.
                      lastTransitionTime:
                        type: string
                        description: When `status` last changed.
                        format: date-time
                      observedGeneration:
                        type: integer
                        format: int64
                        description: The generation that this condition describes.
                    description: One aspect of the state.
                  description: "`Ready`, and where they apply `Reconciling`, `Stalled`, `PruneHeld`, `Deprecated`, `RolloutHalted`, `Throttled`, `Contested` and `Suspended`."
                  x-kubernetes-list-type: atomic
                imports:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                      - reason
                      - message
                    properties:
                      name:
                        type: string
                        description: Its name. For an import, its variable.
                      state:
                        type: string
                        description: Where it stands.
                        enum:
                          - Ready
                          - Waiting
                          - Failed
                          - Excluded
                      reason:
                        type: string
                        description: Why it waits or failed, as one word.
                      message:
                        type: string
                        description: Why it waits or failed. A long message loses its middle.
                      heldBy:
                        type: object
                        required:
                          - noun
                          - name
                        properties:
                          noun:
                            type: string
                            description: Which list that entry is in.
                            enum:
                              - import
                              - resource
                              - check
                              - output
                          name:
                            type: string
                            description: Its name.
                        description: Set if it only waits behind another entry of the spec.
                      missingFrom:
                        type: string
                        description: The imported Output, as `namespace/name`, that lacks a field that it waits for.
                      output:
                        type: string
                        description: The Output, as `namespace/name`.
                      revision:
                        type: string
                        description: The revision that the Stack has, if the Output has a rollout or an undo.
                      heldBack:
                        type: string
                        description: "Set if a newer revision is kept from the Stack, and its rollout has stopped: the phase in which it last did."
                        enum:
                          - AwaitingApproval
                          - Halted
                          - RolledBack
                      optional:
                        type: boolean
                        description: True if the Stack goes on without it.
                      remote:
                        type: boolean
                        description: True if the Output is in another cluster.
                    description: The state of one import.
                  description: The state of each import.
                  x-kubernetes-list-type: atomic
                resources:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                      - reason
                      - message
                    properties:
                      name:
                        type: string
                        description: Its name. For an import, its variable.
                      state:
                        type: string
                        description: Where it stands.
                        enum:
                          - Ready
                          - Waiting
                          - Failed
                          - Excluded
                      reason:
                        type: string
                        description: Why it waits or failed, as one word.
                      message:
                        type: string
                        description: Why it waits or failed. A long message loses its middle.
                      heldBy:
                        type: object
                        required:
                          - noun
                          - name
                        properties:
                          noun:
                            type: string
                            description: Which list that entry is in.
                            enum:
                              - import
                              - resource
                              - check
                              - output
                          name:
                            type: string
                            description: Its name.
                        description: Set if it only waits behind another entry of the spec.
                      missingFrom:
                        type: string
                        description: The imported Output, as `namespace/name`, that lacks a field that it waits for.
                    description: The state of one entry of the spec.
                  description: The state of each member.
                  x-kubernetes-list-type: atomic
                checks:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                      - reason
                      - message
                    properties:
                      name:
                        type: string
                        description: Its name. For an import, its variable.
                      state:
                        type: string
                        description: Where it stands.
                        enum:
                          - Ready
                          - Waiting
                          - Failed
                          - Excluded
                      reason:
                        type: string
                        description: Why it waits or failed, as one word.
                      message:
                        type: string
                        description: Why it waits or failed. A long message loses its middle.
                      heldBy:
                        type: object
                        required:
                          - noun
                          - name
                        properties:
                          noun:
                            type: string
                            description: Which list that entry is in.
                            enum:
                              - import
                              - resource
                              - check
                              - output
                          name:
                            type: string
                            description: Its name.
                        description: Set if it only waits behind another entry of the spec.
                      missingFrom:
                        type: string
                        description: The imported Output, as `namespace/name`, that lacks a field that it waits for.
                    description: The state of one entry of the spec.
                  description: The state of each check.
                  x-kubernetes-list-type: atomic
                outputs:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                      - reason
                      - message
                    properties:
                      name:
                        type: string
                        description: Its name. For an import, its variable.
                      state:
                        type: string
                        description: Where it stands.
                        enum:
                          - Ready
                          - Waiting
                          - Failed
                          - Excluded
                      reason:
                        type: string
                        description: Why it waits or failed, as one word.
                      message:
                        type: string
                        description: Why it waits or failed. A long message loses its middle.
                      heldBy:
                        type: object
                        required:
                          - noun
                          - name
                        properties:
                          noun:
                            type: string
                            description: Which list that entry is in.
                            enum:
                              - import
                              - resource
                              - check
                              - output
                          name:
                            type: string
                            description: Its name.
                        description: Set if it only waits behind another entry of the spec.
                      missingFrom:
                        type: string
                        description: The imported Output, as `namespace/name`, that lacks a field that it waits for.
                    description: The state of one entry of the spec.
                  description: The state of each output.
                  x-kubernetes-list-type: atomic
                inventory:
                  type: array
                  items:
                    type: object
                    required:
                      - apiVersion
                      - kind
                      - name
                      - member
                      - layer
                    properties:
                      apiVersion:
                        type: string
                        description: The group and version that it was last written with.
                      kind:
                        type: string
                        description: Its kind.
                      namespace:
                        type: string
                        description: Its namespace. Absent for a cluster-scoped kind.
                      name:
                        type: string
                        description: Its name.
                      kubeconfigSecretRef:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: Its name.
                          key:
                            type: string
                            description: The key that holds the kubeconfig. Defaults to `value`.
                        description: "Set for an object in another cluster: the Secret that leads there."
                      member:
                        type: string
                        description: The member that wrote it.
                      layer:
                        type: integer
                        format: int64
                        description: Its depth in the dependency order. Higher layers are deleted first.
                      deletionPolicy:
                        type: string
                        description: The member's own policy, or a `Retain` inherited from the Stack. If absent, the Stack's applies.
                        enum:
                          - Delete
                          - Retain
                      fieldManager:
                        type: string
                        description: "Set for a `patch`: only this manager's fields belong to the Stack."
                      takenFields:
                        type: array
                        items:
                          type: string
                          description: A field.
                        description: Fields that a `patch` took by force. They keep their last value when it goes.
                        x-kubernetes-list-type: atomic
                      completed:
                        type: string
                        description: For a Job, a digest of the manifest that ran to completion.
                      uid:
                        type: string
                        description: "Its UID: for an object that two references may lead to, and for a completed Job, whose UID expressions still see once it is gone."
                      status:
                        type: object
                        description: For a completed Job, its status, which expressions still see once the Job is gone.
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
                      generated:
                        type: array
                        items:
                          type: string
                          description: A key.
                        description: The keys of a Secret that `generate` has filled or found.
                        x-kubernetes-list-type: atomic
                      adopting:
                        type: boolean
                        description: True until the fields that the manifest sets have been taken from their former managers.
                      home:
                        type: string
                        description: "For a member with `adopt` in another cluster: the home that the object was marked with."
                      secretGoneAt:
                        type: string
                        description: When pruning found that the Secret which leads to the object had gone.
                      holdsRetained:
                        type: boolean
                        description: True for a Namespace or CRD that holds a retained object, and so stays.
                    description: An object that the Stack applies or patches.
                  description: What pruning and teardown work from. An entry is written before its object is.
                  x-kubernetes-list-type: atomic
                template:
                  type: object
                  required:
                    - name
                    - generation
                  properties:
                    name:
                      type: string
                      description: The StackTemplate.
                    generation:
                      type: integer
                      format: int64
                      description: Its generation.
                    revision:
                      type: string
                      description: Its revision.
                    heldBack:
                      type: string
                      description: "Set if a newer revision is kept from the Stack, and its rollout has stopped: the phase in which it last did."
                      enum:
                        - AwaitingApproval
                        - Halted
                        - RolledBack
                  description: The revision of the template that the Stack runs.
                  x-kubernetes-map-type: atomic
                acceptedParams:
                  type: object
                  description: The params that a rule on `oldSelf` compares with, as they were last accepted.
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
                instanceStatus:
                  type: string
                  description: With `instanceRef`, the fields of the template's `api.status` as JSON. The instance's status shows them.
                resolvedImports:
                  type: object
                  required:
                    - revision
                    - names
                  properties:
                    revision:
                      type: string
                      description: The revision of spec and template under which they resolved.
                    names:
                      type: array
                      items:
                        type: string
                        description: An Output, as `namespace/name`.
                      description: Their Outputs.
                      x-kubernetes-list-type: atomic
                  description: Optional imports that have resolved. Losing one of them holds pruning until the spec changes.
                  x-kubernetes-map-type: atomic
              description: What the controller last saw. It holds no values but those of `api.status`.
              default: {}
          description: A Stack reads or applies its member resources, computes values from them in CEL, and publishes those as Outputs for other Stacks to import.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: outputs.stackwire.dev
spec:
  group: stackwire.dev
  scope: Namespaced
  names:
    kind: Output
    listKind: OutputList
    plural: outputs
    singular: output
    shortNames:
      - swo
    categories:
      - stackwire
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Importers
          type: integer
          jsonPath: .status.importerCount
        - name: Stack
          type: string
          jsonPath: .metadata.annotations.stackwire\.dev/stack
        - name: Exported To
          type: string
          jsonPath: .spec.exportTo.namespaces
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Rollout
          type: string
          jsonPath: .status.rollout.phase
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
              description: The group and version of this schema.
              enum:
                - stackwire.dev/v1alpha1
            kind:
              type: string
              description: The kind of this object.
              enum:
                - Output
            metadata:
              type: object
            spec:
              type: object
              properties:
                values:
                  type: object
                  description: Any JSON. Types, nulls and 64-bit integers are kept, though client-side `kubectl apply` drops nulls.
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
                secretRef:
                  type: object
                  required:
                    - name
                    - keys
                  properties:
                    name:
                      type: string
                      description: A Secret of type `stackwire.dev/output` in the same namespace.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    keys:
                      type: array
                      items:
                        type: string
                        description: A key.
                        maxLength: 253
                        pattern: ^[-._a-zA-Z0-9]+$
                      description: The keys of the Secret that importers get.
                      x-kubernetes-list-type: atomic
                  description: Where the secret values are. Only someone who may `get` the Secret can write an Output that names it.
                  x-kubernetes-map-type: atomic
                exportTo:
                  type: object
                  properties:
                    namespaces:
                      type: array
                      items:
                        type: string
                        description: A namespace.
                        maxLength: 63
                        pattern: ^(\*|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                      description: Namespaces by name. `"*"` is all of them.
                      x-kubernetes-list-type: atomic
                    namespaceSelector:
                      type: object
                      properties:
                        matchLabels:
                          type: object
                          description: Labels that must all be present with these values.
                          additionalProperties:
                            type: string
                            description: A label value.
                        matchExpressions:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                type: string
                                description: The label.
                              operator:
                                type: string
                                description: How the label is compared.
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                type: array
                                items:
                                  type: string
                                  description: A label value.
                                description: The values for `In` and `NotIn`.
                                x-kubernetes-list-type: atomic
                            description: A requirement on one label.
                          description: Requirements that must all hold.
                          x-kubernetes-list-type: atomic
                      description: Selects namespaces by their labels. An empty selector matches every namespace.
                      x-kubernetes-map-type: atomic
                  description: "The other namespaces that may import this Output: the union of both fields."
                  x-kubernetes-map-type: atomic
                description:
                  type: string
                  description: What the Output is, for the Catalogs of those who may import it.
                  maxLength: 1024
                keys:
                  type: object
                  description: "What the Output promises: for each key of a value or a secret value, an OpenAPI v3 schema as in a CRD. An entry may also have `optional: true`, `deprecated` with a text, or `removed: true`."
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
                rollout:
                  type: object
                  properties:
                    steps:
                      type: array
                      items:
                        type: object
                        properties:
                          namespaceSelector:
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that must all be present with these values.
                                additionalProperties:
                                  type: string
                                  description: A label value.
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                      description: The label.
                                    operator:
                                      type: string
                                      description: How the label is compared.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                    values:
                                      type: array
                                      items:
                                        type: string
                                        description: A label value.
                                      description: The values for `In` and `NotIn`.
                                      x-kubernetes-list-type: atomic
                                  description: A requirement on one label.
                                description: Requirements that must all hold.
                                x-kubernetes-list-type: atomic
                            description: Selects namespaces by their labels. An empty selector matches every namespace.
                            x-kubernetes-map-type: atomic
                          soak:
                            type: string
                            description: How long its consumers must have been Ready with the revision before the next step.
                            maxLength: 32
                            pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                          approval:
                            type: boolean
                            description: If true, it starts only after `stackwire rollout approve`.
                          maxConcurrent:
                            type: integer
                            format: int64
                            description: How many consumers may have the revision and not be Ready yet.
                            minimum: 1
                        description: One group of consumers. Without a selector, it has all that no earlier step has.
                      description: A consumer is in the first step that selects its namespace. The rest make a last step.
                      x-kubernetes-list-type: atomic
                      maxItems: 20
                    progressDeadline:
                      type: string
                      description: How long a consumer has to become Ready with the revision. Defaults to `10m`.
                      maxLength: 32
                      pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                    maxFailures:
                      type: integer
                      format: int64
                      description: How many consumers may fail before nobody else gets the revision. Defaults to 0.
                      minimum: 0
                    onFailure:
                      type: string
                      description: "`Halt`, the default, leaves all as they are until the failures clear. `Rollback` gives everyone the stable revision."
                      enum:
                        - Halt
                        - Rollback
                    preflight:
                      type: boolean
                      description: If false, the revision is not first tried on each consumer by dry run.
                  description: Who gets a new revision when. Left empty, it tries the revision on every consumer first, and then gives it to all.
                  x-kubernetes-map-type: atomic
                revisionHistoryLimit:
                  type: integer
                  format: int64
                  description: How many revisions `status.revisions` lists, besides those in use. Defaults to 5.
                  minimum: 0
                  maximum: 100
              description: The values, and who may import them.
              default: {}
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                    properties:
                      type:
                        type: string
                        description: What the condition is about.
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                        description: The cause, as one word for programs.
                      message:
                        type: string
                        description: The cause, and what to do about it, for people.
                      lastTransitionTime:
                        type: string
                        description: When `status` last changed.
                        format: date-time
                    description: One aspect of the state.
                  description: "`Ready` is true while the values are current and the members that they wait for are ready."
                  x-kubernetes-list-type: atomic
                importerCount:
                  type: integer
                  format: int64
                  description: How many Stacks import this Output.
                importers:
                  type: array
                  items:
                    type: string
                    description: A Stack, as `namespace/name`.
                  description: The first of those Stacks, sorted.
                  x-kubernetes-list-type: atomic
                keyUsers:
                  type: array
                  items:
                    type: object
                    required:
                      - key
                      - count
                      - importers
                    properties:
                      key:
                        type: string
                        description: Its name.
                      count:
                        type: integer
                        format: int64
                        description: How many importers would not do without it.
                      importers:
                        type: array
                        items:
                          type: string
                          description: A Stack, as `namespace/name`.
                        description: The first of those Stacks, sorted.
                        x-kubernetes-list-type: atomic
                    description: One key.
                  description: Each key that `keys` promises and that is in use.
                  x-kubernetes-list-type: atomic
                revisions:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - time
                    properties:
                      name:
                        type: string
                        description: A short digest of the content.
                      time:
                        type: string
                        description: When it last became the newest.
                        format: date-time
                      changed:
                        type: array
                        items:
                          type: string
                          description: A key.
                        description: The keys that differ from the revision before.
                        x-kubernetes-list-type: atomic
                      cause:
                        type: string
                        description: "What led to it: an object, an edit of the spec, or who wrote it by hand."
                      values:
                        type: object
                        description: Its plain values. Absent once the history has grown too large.
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
                      secretRef:
                        type: object
                        required:
                          - name
                          - keys
                        properties:
                          name:
                            type: string
                            description: A Secret of type `stackwire.dev/output` in the same namespace.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          keys:
                            type: array
                            items:
                              type: string
                              description: A key.
                              maxLength: 253
                              pattern: ^[-._a-zA-Z0-9]+$
                            description: The keys of the Secret that importers get.
                            x-kubernetes-list-type: atomic
                        description: Where the secret values are. Only someone who may `get` the Secret can write an Output that names it.
                        x-kubernetes-map-type: atomic
                      promised:
                        type: array
                        items:
                          type: string
                          description: A key.
                        description: "Of a hand-written Output with `keys`: those that were not optional."
                        x-kubernetes-list-type: atomic
                      secretDeleted:
                        type: boolean
                        description: True once the Secret of its secret values is no longer kept.
                      exportTo:
                        type: object
                        properties:
                          namespaces:
                            type: array
                            items:
                              type: string
                              description: A namespace.
                              maxLength: 63
                              pattern: ^(\*|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$
                            description: Namespaces by name. `"*"` is all of them.
                            x-kubernetes-list-type: atomic
                          namespaceSelector:
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that must all be present with these values.
                                additionalProperties:
                                  type: string
                                  description: A label value.
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                      description: The label.
                                    operator:
                                      type: string
                                      description: How the label is compared.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                    values:
                                      type: array
                                      items:
                                        type: string
                                        description: A label value.
                                      description: The values for `In` and `NotIn`.
                                      x-kubernetes-list-type: atomic
                                  description: A requirement on one label.
                                description: Requirements that must all hold.
                                x-kubernetes-list-type: atomic
                            description: Selects namespaces by their labels. An empty selector matches every namespace.
                            x-kubernetes-map-type: atomic
                        description: "The other namespaces that may import this Output: the union of both fields."
                        x-kubernetes-map-type: atomic
                    description: One content that the Output has had.
                  description: The last revisions and any still in use, newest first. Only the controller writes them.
                  x-kubernetes-list-type: atomic
                rollout:
                  type: object
                  required:
                    - phase
                    - stable
                    - target
                  properties:
                    phase:
                      type: string
                      description: Where it stands.
                      enum:
                        - Complete
                        - Progressing
                        - AwaitingApproval
                        - Halted
                        - RolledBack
                    stable:
                      type: string
                      description: The revision of every consumer that has not been given another.
                    target:
                      type: string
                      description: The newest revision.
                    step:
                      type: integer
                      format: int64
                      description: The current step, from 1.
                    updated:
                      type: integer
                      format: int64
                      description: How many consumers have been given the target.
                    total:
                      type: integer
                      format: int64
                      description: How many consumers there are.
                    failures:
                      type: array
                      items:
                        type: object
                        required:
                          - stack
                          - reason
                        properties:
                          stack:
                            type: string
                            description: The Stack, as `namespace/name`.
                          reason:
                            type: string
                            description: Why it is not Ready, as one word.
                        description: One consumer.
                      description: The first of the consumers that have failed with the target, or would.
                      x-kubernetes-list-type: atomic
                    preflightPassed:
                      type: boolean
                      description: True once the target has been tried on every consumer.
                    approvedStep:
                      type: integer
                      format: int64
                      description: The last step of this target that has been approved.
                    soakingSince:
                      type: string
                      description: Since when all consumers of the step have been Ready.
                    assignments:
                      type: array
                      items:
                        type: object
                        required:
                          - revision
                          - consumers
                        properties:
                          revision:
                            type: string
                            description: The revision.
                          consumers:
                            type: string
                            description: Eight characters for each Stack, made from its UID.
                          since:
                            type: string
                            description: Since when they have had it without being Ready. Absent once they are.
                          uncounted:
                            type: boolean
                            description: True if they were suspended or not Ready when they last had the stable revision.
                        description: Consumers that have been given one revision.
                      description: The consumers that do not have the stable revision.
                      x-kubernetes-list-type: atomic
                    handledCommand:
                      type: string
                      description: The value of the annotation `stackwire.dev/rollout` that was last acted on.
                  description: Where the rollout stands. Present if there is a `rollout` or an undo.
                  x-kubernetes-map-type: atomic
                recordedFor:
                  type: string
                  description: The UID of the Output that `revisions` and `rollout` were written for. Those of another are not trusted.
              description: Not a subresource, so that values and readiness change in one write.
          description: An Output holds values for Stacks to import. A Stack publishes it, or a person or tool writes it by hand.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: stacktemplates.stackwire.dev
spec:
  group: stackwire.dev
  scope: Cluster
  names:
    kind: StackTemplate
    listKind: StackTemplateList
    plural: stacktemplates
    singular: stacktemplate
    shortNames:
      - swt
    categories:
      - stackwire
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Immutable
          type: boolean
          jsonPath: .spec.immutable
        - name: Generation
          type: integer
          jsonPath: .metadata.generation
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Stacks
          type: integer
          jsonPath: .status.stackCount
        - name: Ready
          type: integer
          jsonPath: .status.readyCount
        - name: Rollout
          type: string
          jsonPath: .status.rollout.phase
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
              description: The group and version of this schema.
              enum:
                - stackwire.dev/v1alpha1
            kind:
              type: string
              description: The kind of this object.
              enum:
                - StackTemplate
            metadata:
              type: object
            spec:
              type: object
              properties:
                immutable:
                  type: boolean
                  description: If true, the spec can no longer change. The template can still be deleted.
                api:
                  type: object
                  required:
                    - group
                    - kind
                  properties:
                    group:
                      type: string
                      description: The API group, such as `platform.example.com`. It cannot change.
                      maxLength: 189
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    kind:
                      type: string
                      description: The kind, such as `WebApp`. It cannot change.
                      maxLength: 59
                      pattern: ^[A-Z][a-zA-Z0-9]*$
                    version:
                      type: string
                      description: The version. It cannot change.
                      maxLength: 63
                      pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                      default: v1alpha1
                    plural:
                      type: string
                      description: The name of the resource. Defaults to the plural of `kind`, in lower case. It cannot change.
                      maxLength: 63
                      pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                    shortNames:
                      type: array
                      items:
                        type: string
                        description: A short name.
                        maxLength: 63
                        pattern: ^[a-z]([-a-z0-9]*[a-z0-9])?$
                      description: Short names for kubectl.
                      x-kubernetes-list-type: atomic
                      maxItems: 16
                    serviceAccountName:
                      type: string
                      description: The account, in each instance's namespace, that its Stack runs as.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      default: stackwire
                    status:
                      type: object
                      description: Fields of each instance's status. They follow the rules of an output's `values`.
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-map-type: atomic
                    columns:
                      type: array
                      items:
                        type: string
                        description: A field.
                        maxLength: 63
                      description: Fields of `status` that `kubectl get` shows.
                      x-kubernetes-list-type: atomic
                      maxItems: 16
                  description: Makes the template a kind of its own, whose `spec` is `paramsSchema`. Setting or changing it takes the right to create CRDs.
                paramsSchema:
                  type: object
                  description: An OpenAPI v3 schema, as in a CRD. Each Stack's `params` get its defaults and are validated against it.
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
                imports:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The name of the Output. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                      namespace:
                        type: string
                        description: The namespace of the Output. Defaults to the Stack's. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$|\$\{
                      as:
                        type: string
                        description: The variable by which expressions use this import. Defaults to `name`.
                        maxLength: 63
                        pattern: ^[a-zA-Z_][a-zA-Z0-9_]*$
                        x-kubernetes-validations:
                          - rule: "!(self in ['params', 'stack', 'self', 'each', 'as', 'break', 'const', 'continue', 'else', 'false', 'for', 'function', 'if', 'import', 'in', 'let', 'loop', 'namespace', 'null', 'package', 'return', 'true', 'var', 'void', 'while'])"
                            message: "is reserved: params, stack, self, each and CEL's keywords cannot name a variable"
                      optional:
                        type: boolean
                        description: If true, the variable is null while the Output is unavailable, and the Stack goes on.
                      waitForReady:
                        type: boolean
                        description: If true, the whole Stack is held while the Output is not Ready. Otherwise it uses the last good values.
                      when:
                        description: A condition over `params` and `stack`. If false, the variable is null.
                        x-kubernetes-preserve-unknown-fields: true
                      kubeconfigSecretRef:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: The Secret, which is read as the Stack's account. May be an expression; in an import, over `params` and `stack`.
                            maxLength: 2048
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                          key:
                            type: string
                            description: The key that holds the kubeconfig. Defaults to `value`.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                        description: Reads or writes in another cluster, with the kubeconfig in this Secret of the Stack's namespace. The controller must run with `--allow-remote-clusters`, and for `apply` and `patch` with `--allow-remote-writes` too.
                    description: One Output to use. The variable is the map of the Output's values and secret values.
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                  description: Outputs to use. The Stack writes nothing until the required ones are available.
                  x-kubernetes-list-type: atomic
                  maxItems: 500
                  x-kubernetes-validations:
                    - rule: "size(self) < 2 || size(self) > 16 || self.all(a, self.exists_one(b, (has(a.__as__) ? a.__as__ : a.name) in [(has(b.__as__) ? b.__as__ : b.name)]))"
                      message: "two imports have the same variable: give one another name with \"as\""
                resources:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The variable by which expressions use this member.
                        maxLength: 63
                        pattern: ^[a-zA-Z_][a-zA-Z0-9_]*$
                        x-kubernetes-validations:
                          - rule: "!(self in ['params', 'stack', 'self', 'each', 'as', 'break', 'const', 'continue', 'else', 'false', 'for', 'function', 'if', 'import', 'in', 'let', 'loop', 'namespace', 'null', 'package', 'return', 'true', 'var', 'void', 'while'])"
                            message: "is reserved: params, stack, self, each and CEL's keywords cannot name a variable"
                      read:
                        description: Watches one object. The variable is that object.
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The group and version, such as `apps/v1`.
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: The kind, such as `Deployment`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespace:
                            description: Defaults to the Stack's namespace. Ignored for a cluster-scoped kind.
                            x-kubernetes-preserve-unknown-fields: true
                          name:
                            description: The name of the object.
                            x-kubernetes-preserve-unknown-fields: true
                          optional:
                            description: If true, the variable is null while the object or its kind is absent. Otherwise the member waits.
                            x-kubernetes-preserve-unknown-fields: true
                      list:
                        description: Watches the objects of one kind. The variable is a list of them, sorted by namespace and name.
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          apiVersion:
                            description: The group and version, such as `apps/v1`.
                            x-kubernetes-preserve-unknown-fields: true
                          kind:
                            description: The kind, such as `Deployment`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespace:
                            description: Defaults to the Stack's namespace. Ignored for a cluster-scoped kind.
                            x-kubernetes-preserve-unknown-fields: true
                          allNamespaces:
                            description: If true, lists in every namespace.
                            x-kubernetes-preserve-unknown-fields: true
                          selector:
                            description: A label selector, with `matchLabels` and `matchExpressions`. Without one, every object is listed.
                            x-kubernetes-preserve-unknown-fields: true
                          optional:
                            description: If true, the list is empty while the kind is absent. Otherwise the member waits.
                            x-kubernetes-preserve-unknown-fields: true
                      apply:
                        description: A manifest to create and own, by server-side apply with conflicts forced. The variable is the live object.
                        x-kubernetes-preserve-unknown-fields: true
                      patch:
                        description: A partial manifest. The Stack owns these fields of an object that it never creates or deletes. The variable is the live object.
                        x-kubernetes-preserve-unknown-fields: true
                      value:
                        description: Any value, which the variable then names.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      when:
                        description: "A condition. If false, the member is excluded: its variable is null and its objects are pruned."
                        x-kubernetes-preserve-unknown-fields: true
                      forEach:
                        description: A list or map. The verb runs once for each entry, with `each.key` and `each.value`, and the variable is the list of results.
                        x-kubernetes-preserve-unknown-fields: true
                      readyWhen:
                        description: A condition on `self` that replaces the default readiness. With `forEach`, it must hold for each entry.
                        x-kubernetes-preserve-unknown-fields: true
                      dependsOn:
                        type: array
                        items:
                          type: string
                          description: The name of a member.
                        description: Members that must be ready, or excluded, before each run of this one.
                        x-kubernetes-list-type: atomic
                      deletionPolicy:
                        type: string
                        description: "For `apply`: `Delete`, or `Retain` to leave the object in place. Defaults to the Stack's policy. For `patch`: `Retain` leaves the patched fields, and the default is always `Delete`. May be an expression over `params` and `stack`."
                        maxLength: 2048
                        pattern: ^(Delete|Retain)$|\$\{
                      adopt:
                        type: boolean
                        description: "For `apply`: takes over an existing object that is in no other Stack's inventory, with the fields that `kubectl apply` owned in it."
                      createOnly:
                        type: array
                        items:
                          type: string
                          description: A path, such as `spec.replicas` or `spec.containers[name=app].image`.
                        description: "For `apply`: paths that are set at creation and afterwards left to others."
                        x-kubernetes-list-type: atomic
                      recreate:
                        type: boolean
                        description: "For `apply`: deletes and creates the object again when an update is invalid but a fresh create is valid. Never with `Retain`. A running Job finishes first."
                      generate:
                        type: object
                        description: "For `apply` of a Secret: keys to fill, once, with random letters and digits. Existing values are kept."
                        additionalProperties:
                          type: object
                          properties:
                            length:
                              type: integer
                              format: int64
                              description: The number of characters. Defaults to 32.
                              minimum: 1
                              maximum: 4096
                          description: How to fill one key.
                      overlay:
                        type: object
                        required:
                          - allow
                        properties:
                          from:
                            description: "A partial manifest to merge over the rendered one: a map, YAML text, or null for none."
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          allow:
                            type: array
                            items:
                              type: string
                              description: A path, such as `spec.template.spec.containers[*].resources`.
                            description: The paths under which the overlay may set fields.
                            x-kubernetes-list-type: atomic
                        description: "For `apply` and `patch`: lets someone else tune the manifest, within limits."
                      forceConflicts:
                        type: boolean
                        description: "For `patch`: takes fields that another manager owns."
                      kubeconfigSecretRef:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                            description: The Secret, which is read as the Stack's account. May be an expression; in an import, over `params` and `stack`.
                            maxLength: 2048
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                          key:
                            type: string
                            description: The key that holds the kubeconfig. Defaults to `value`.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                        description: Reads or writes in another cluster, with the kubeconfig in this Secret of the Stack's namespace. The controller must run with `--allow-remote-clusters`, and for `apply` and `patch` with `--allow-remote-writes` too.
                    description: "A name and exactly one verb: `read`, `list`, `apply`, `patch` or `value`."
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "(has(dyn(self).read) ? 1 : 0) + (has(dyn(self).list) ? 1 : 0) + (has(dyn(self).apply) ? 1 : 0) + (has(dyn(self).patch) ? 1 : 0) + (has(dyn(self).value) ? 1 : 0) == 1 || ((has(dyn(self).read) ? 1 : 0) + (has(dyn(self).list) ? 1 : 0) + (has(dyn(self).apply) ? 1 : 0) + (has(dyn(self).patch) ? 1 : 0) + (has(dyn(self).value) ? 1 : 0) == 0 && size(dyn(self)) > (has(dyn(self).name) ? 1 : 0) + (has(dyn(self).when) ? 1 : 0) + (has(dyn(self).forEach) ? 1 : 0) + (has(dyn(self).readyWhen) ? 1 : 0) + (has(dyn(self).dependsOn) ? 1 : 0) + (has(dyn(self).deletionPolicy) ? 1 : 0) + (has(dyn(self).adopt) ? 1 : 0) + (has(dyn(self).createOnly) ? 1 : 0) + (has(dyn(self).recreate) ? 1 : 0) + (has(dyn(self).generate) ? 1 : 0) + (has(dyn(self).overlay) ? 1 : 0) + (has(dyn(self).forceConflicts) ? 1 : 0) + (has(dyn(self).kubeconfigSecretRef) ? 1 : 0))"
                        message: "needs exactly one verb of read, list, apply, patch, value (kubectl apply drops \"value: null\": write null as an expression)"
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                      - rule: "!has(dyn(self).readyWhen) || dyn(self).readyWhen != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .readyWhen
                      - rule: "!has(dyn(self).forEach) || dyn(self).forEach != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .forEach
                  description: The members. Their order comes from their expressions, not from their position.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
                checks:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - expression
                    properties:
                      name:
                        type: string
                        description: Names the check in status and messages.
                        maxLength: 63
                        pattern: ^[a-zA-Z0-9_][-a-zA-Z0-9_.]*$
                      expression:
                        description: The condition that must hold.
                        x-kubernetes-preserve-unknown-fields: true
                      message:
                        type: string
                        description: What to report while it does not. May hold expressions.
                      blocks:
                        type: string
                        description: What waits for the check. With `Writes`, the default, the Stack writes nothing, so the check may not use an `apply` or `patch` member. With `Outputs`, only those wait.
                        enum:
                          - Writes
                          - Outputs
                    description: A condition that holds the Stack back while it is false.
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).expression) || dyn(self).expression != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .expression
                  description: Conditions that hold back writes or outputs.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
                outputs:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        description: The name of the Output. May hold expressions over `params` and `stack`.
                        maxLength: 2048
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$|\$\{
                      values:
                        description: A map of values, or one expression that gives a map. Types are kept.
                        x-kubernetes-preserve-unknown-fields: true
                      secretValues:
                        description: A map of strings, or one expression that gives one. They are kept in a Secret, not in the Output.
                        x-kubernetes-preserve-unknown-fields: true
                      exportTo:
                        type: object
                        properties:
                          namespaces:
                            description: A list of namespaces, where `"*"` is all of them. May hold expressions over `params` and `stack`.
                            x-kubernetes-preserve-unknown-fields: true
                          namespaceSelector:
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that must all be present with these values.
                                additionalProperties:
                                  type: string
                                  description: A label value.
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                      description: The label.
                                    operator:
                                      type: string
                                      description: How the label is compared.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                    values:
                                      type: array
                                      items:
                                        type: string
                                        description: A label value.
                                      description: The values for `In` and `NotIn`.
                                      x-kubernetes-list-type: atomic
                                  description: A requirement on one label.
                                description: Requirements that must all hold.
                                x-kubernetes-list-type: atomic
                            description: Selects namespaces by their labels. An empty selector matches every namespace.
                            x-kubernetes-map-type: atomic
                        description: "The other namespaces that may import the Output: the union of both fields."
                      dependsOn:
                        type: array
                        items:
                          type: string
                          description: The name of a member.
                        description: Members that every write of the Output waits for. Without it, the Output is created once all members are ready, and then follows its expressions.
                        x-kubernetes-list-type: atomic
                      when:
                        description: A condition over `params` and `stack`. If false, the Output is not published.
                        x-kubernetes-preserve-unknown-fields: true
                      description:
                        type: string
                        description: What the Output is, for the Catalogs of those who may import it.
                        maxLength: 1024
                      keys:
                        type: object
                        description: "What the Output promises: for each key of a value or a secret value, an OpenAPI v3 schema as in a CRD. An entry may also have `optional: true`, `deprecated` with a text, or `removed: true`."
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
                      rollout:
                        type: object
                        properties:
                          steps:
                            type: array
                            items:
                              type: object
                              properties:
                                namespaceSelector:
                                  type: object
                                  properties:
                                    matchLabels:
                                      type: object
                                      description: Labels that must all be present with these values.
                                      additionalProperties:
                                        type: string
                                        description: A label value.
                                    matchExpressions:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - operator
                                        properties:
                                          key:
                                            type: string
                                            description: The label.
                                          operator:
                                            type: string
                                            description: How the label is compared.
                                            enum:
                                              - In
                                              - NotIn
                                              - Exists
                                              - DoesNotExist
                                          values:
                                            type: array
                                            items:
                                              type: string
                                              description: A label value.
                                            description: The values for `In` and `NotIn`.
                                            x-kubernetes-list-type: atomic
                                        description: A requirement on one label.
                                      description: Requirements that must all hold.
                                      x-kubernetes-list-type: atomic
                                  description: Selects namespaces by their labels. An empty selector matches every namespace.
                                  x-kubernetes-map-type: atomic
                                soak:
                                  type: string
                                  description: How long its consumers must have been Ready with the revision before the next step.
                                  maxLength: 32
                                  pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                                approval:
                                  type: boolean
                                  description: If true, it starts only after `stackwire rollout approve`.
                                maxConcurrent:
                                  type: integer
                                  format: int64
                                  description: How many consumers may have the revision and not be Ready yet.
                                  minimum: 1
                              description: One group of consumers. Without a selector, it has all that no earlier step has.
                            description: A consumer is in the first step that selects its namespace. The rest make a last step.
                            x-kubernetes-list-type: atomic
                            maxItems: 20
                          progressDeadline:
                            type: string
                            description: How long a consumer has to become Ready with the revision. Defaults to `10m`.
                            maxLength: 32
                            pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                          maxFailures:
                            type: integer
                            format: int64
                            description: How many consumers may fail before nobody else gets the revision. Defaults to 0.
                            minimum: 0
                          onFailure:
                            type: string
                            description: "`Halt`, the default, leaves all as they are until the failures clear. `Rollback` gives everyone the stable revision."
                            enum:
                              - Halt
                              - Rollback
                          preflight:
                            type: boolean
                            description: If false, the revision is not first tried on each consumer by dry run.
                        description: Who gets a new revision when. Left empty, it tries the revision on every consumer first, and then gives it to all.
                        x-kubernetes-map-type: atomic
                      revisionHistoryLimit:
                        type: integer
                        format: int64
                        description: How many revisions `status.revisions` lists, besides those in use. Defaults to 5.
                        minimum: 0
                        maximum: 100
                    description: One Output to publish in the Stack's namespace.
                    x-kubernetes-map-type: atomic
                    x-kubernetes-validations:
                      - rule: "!has(dyn(self).when) || dyn(self).when != ''"
                        message: "is empty: YAML reads a leading ! as a tag, so put such a condition in quotes"
                        fieldPath: .when
                  description: Outputs to publish.
                  x-kubernetes-list-type: map
                  maxItems: 500
                  x-kubernetes-list-map-keys:
                    - name
                rollout:
                  type: object
                  properties:
                    steps:
                      type: array
                      items:
                        type: object
                        properties:
                          namespaceSelector:
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that must all be present with these values.
                                additionalProperties:
                                  type: string
                                  description: A label value.
                              matchExpressions:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                      description: The label.
                                    operator:
                                      type: string
                                      description: How the label is compared.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                    values:
                                      type: array
                                      items:
                                        type: string
                                        description: A label value.
                                      description: The values for `In` and `NotIn`.
                                      x-kubernetes-list-type: atomic
                                  description: A requirement on one label.
                                description: Requirements that must all hold.
                                x-kubernetes-list-type: atomic
                            description: Selects namespaces by their labels. An empty selector matches every namespace.
                            x-kubernetes-map-type: atomic
                          soak:
                            type: string
                            description: How long its consumers must have been Ready with the revision before the next step.
                            maxLength: 32
                            pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                          approval:
                            type: boolean
                            description: If true, it starts only after `stackwire rollout approve`.
                          maxConcurrent:
                            type: integer
                            format: int64
                            description: How many consumers may have the revision and not be Ready yet.
                            minimum: 1
                        description: One group of consumers. Without a selector, it has all that no earlier step has.
                      description: A consumer is in the first step that selects its namespace. The rest make a last step.
                      x-kubernetes-list-type: atomic
                      maxItems: 20
                    progressDeadline:
                      type: string
                      description: How long a consumer has to become Ready with the revision. Defaults to `10m`.
                      maxLength: 32
                      pattern: ^(([0-9]+(\.[0-9]+)?)(ms|s|m|h))+$
                    maxFailures:
                      type: integer
                      format: int64
                      description: How many consumers may fail before nobody else gets the revision. Defaults to 0.
                      minimum: 0
                    onFailure:
                      type: string
                      description: "`Halt`, the default, leaves all as they are until the failures clear. `Rollback` gives everyone the stable revision."
                      enum:
                        - Halt
                        - Rollback
                    preflight:
                      type: boolean
                      description: If false, the revision is not first tried on each consumer by dry run.
                  description: Who gets a new revision when. Left empty, it tries the revision on every consumer first, and then gives it to all.
                  x-kubernetes-map-type: atomic
                revisionHistoryLimit:
                  type: integer
                  format: int64
                  description: How many revisions `status.revisions` lists, besides those in use. Defaults to 5.
                  minimum: 0
                  maximum: 100
              description: What Stacks that name this template run. An edit reaches all of them, at once or by `rollout`.
              default: {}
              x-kubernetes-validations:
                - rule: "!has(oldSelf.immutable) || !oldSelf.immutable || self == oldSelf"
                  message: "this template is immutable: create another, and move each Stack's templateRef to it"
                - rule: "!has(oldSelf.api) || (has(self.api) && self.api.group == oldSelf.api.group && self.api.kind == oldSelf.api.kind && self.api.version == oldSelf.api.version && (has(self.api.plural) ? has(oldSelf.api.plural) && self.api.plural == oldSelf.api.plural : !has(oldSelf.api.plural)))"
                  message: "group, kind, version and plural cannot change or be removed: create another template for another kind"
                  fieldPath: .api
            status:
              type: object
              properties:
                observedGeneration:
                  type: integer
                  format: int64
                  description: The generation that this status describes.
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                        description: What the condition is about.
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                        description: The cause, as one word for programs.
                      message:
                        type: string
                        description: The cause, and what to do about it, for people.
                      lastTransitionTime:
                        type: string
                        description: When `status` last changed.
                        format: date-time
                      observedGeneration:
                        type: integer
                        format: int64
                        description: The generation that this condition describes.
                    description: One aspect of the state.
                  description: "With `api`: `Ready` says whether the kind is served, and `Reconciling` or `Stalled` why not."
                  x-kubernetes-list-type: atomic
                stackCount:
                  type: integer
                  format: int64
                  description: How many Stacks name the template.
                readyCount:
                  type: integer
                  format: int64
                  description: How many of those are Ready.
                revisions:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - time
                      - generation
                    properties:
                      name:
                        type: string
                        description: A short digest of the content.
                      time:
                        type: string
                        description: When it last became the newest.
                        format: date-time
                      generation:
                        type: integer
                        format: int64
                        description: The last generation of the template at which it was the newest.
                    description: One content that the template has had. A TemplateRevision holds it.
                  description: The last revisions and any still in use, newest first.
                  x-kubernetes-list-type: atomic
                rollout:
                  type: object
                  required:
                    - phase
                    - stable
                    - target
                  properties:
                    phase:
                      type: string
                      description: Where it stands.
                      enum:
                        - Complete
                        - Progressing
                        - AwaitingApproval
                        - Halted
                        - RolledBack
                    stable:
                      type: string
                      description: The revision of every consumer that has not been given another.
                    target:
                      type: string
                      description: The newest revision.
                    step:
                      type: integer
                      format: int64
                      description: The current step, from 1.
                    updated:
                      type: integer
                      format: int64
                      description: How many consumers have been given the target.
                    total:
                      type: integer
                      format: int64
                      description: How many consumers there are.
                    failures:
                      type: array
                      items:
                        type: object
                        required:
                          - stack
                          - reason
                        properties:
                          stack:
                            type: string
                            description: The Stack, as `namespace/name`.
                          reason:
                            type: string
                            description: Why it is not Ready, as one word.
                        description: One consumer.
                      description: The first of the consumers that have failed with the target, or would.
                      x-kubernetes-list-type: atomic
                    preflightPassed:
                      type: boolean
                      description: True once the target has been tried on every consumer.
                    approvedStep:
                      type: integer
                      format: int64
                      description: The last step of this target that has been approved.
                    soakingSince:
                      type: string
                      description: Since when all consumers of the step have been Ready.
                    assignments:
                      type: array
                      items:
                        type: object
                        required:
                          - revision
                          - consumers
                        properties:
                          revision:
                            type: string
                            description: The revision.
                          consumers:
                            type: string
                            description: Eight characters for each Stack, made from its UID.
                          since:
                            type: string
                            description: Since when they have had it without being Ready. Absent once they are.
                          uncounted:
                            type: boolean
                            description: True if they were suspended or not Ready when they last had the stable revision.
                        description: Consumers that have been given one revision.
                      description: The consumers that do not have the stable revision.
                      x-kubernetes-list-type: atomic
                    handledCommand:
                      type: string
                      description: The value of the annotation `stackwire.dev/rollout` that was last acted on.
                  description: Where the rollout stands. Present if there is a `rollout` or an undo.
                  x-kubernetes-map-type: atomic
              description: What the controller last saw. It is written in batches.
          description: A StackTemplate holds the imports, members, checks and outputs that many Stacks share. Each Stack runs them as its own ServiceAccount, with its own params.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: templaterevisions.stackwire.dev
spec:
  group: stackwire.dev
  scope: Cluster
  names:
    kind: TemplateRevision
    listKind: TemplateRevisionList
    plural: templaterevisions
    singular: templaterevision
    categories:
      - stackwire
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - name: Template
          type: string
          jsonPath: .spec.template
        - name: Revision
          type: string
          jsonPath: .spec.revision
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
              description: The group and version of this schema.
              enum:
                - stackwire.dev/v1alpha1
            kind:
              type: string
              description: The kind of this object.
              enum:
                - TemplateRevision
            metadata:
              type: object
            spec:
              type: object
              required:
                - template
                - revision
                - content
              properties:
                template:
                  type: string
                  description: The StackTemplate.
                revision:
                  type: string
                  description: A short digest of `content`.
                content:
                  type: object
                  description: The template's `paramsSchema`, `imports`, `resources`, `checks`, `outputs` and `api.status`, as they were.
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-map-type: atomic
              description: The revision. It cannot change.
              x-kubernetes-validations:
                - rule: self == oldSelf
                  message: cannot change
          description: A TemplateRevision keeps one content of a StackTemplate, for the Stacks that still run it and for an undo. Only the controller writes and deletes them.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  {{- include "stackwire.kept" . | nindent 2 }}
  name: catalogs.stackwire.dev
spec:
  group: stackwire.dev
  scope: Namespaced
  names:
    kind: Catalog
    listKind: CatalogList
    plural: catalogs
    singular: catalog
    categories:
      - stackwire
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Outputs
          type: integer
          jsonPath: .status.outputCount
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
              description: The group and version of this schema.
              enum:
                - stackwire.dev/v1alpha1
            kind:
              type: string
              description: The kind of this object.
              enum:
                - Catalog
            metadata:
              type: object
            status:
              type: object
              properties:
                outputs:
                  type: array
                  items:
                    type: object
                    required:
                      - namespace
                      - name
                    properties:
                      namespace:
                        type: string
                        description: Its namespace.
                      name:
                        type: string
                        description: Its name.
                      description:
                        type: string
                        description: What it is.
                      keys:
                        type: object
                        description: Its keys. Absent if the Catalog would be too large with them.
                        additionalProperties:
                          type: object
                          properties:
                            type:
                              type: string
                              description: Its type, as in OpenAPI.
                            description:
                              type: string
                              description: What it is.
                            deprecated:
                              type: string
                              description: What to use instead.
                            optional:
                              type: boolean
                              description: True if it may be absent.
                            secret:
                              type: boolean
                              description: True for a secret value.
                          description: One key, as the Output declares it, or else as its value shows.
                    description: One Output.
                  description: Each Output that the namespace may import, sorted.
                  x-kubernetes-list-type: atomic
                outputCount:
                  type: integer
                  format: int64
                  description: How many Outputs the namespace may import.
                message:
                  type: string
                  description: Says what is left out for its size, if anything is.
              description: The controller keeps it current, in batches.
          description: A Catalog lists the Outputs that its namespace may import, with their keys and no values. It has no spec.
{{- end }}
