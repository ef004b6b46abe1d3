kind: "Namespace"
apiVersion: "v1"
metadata:
  name: "data"
  uid: "f5996d98-d1fd-4b4f-9916-f8a5d2532345"
  creationTimestamp: "2026-12-29T04:23:13Z"
  labels: {"kubernetes.io/metadata.name":"data"}
  annotations: {"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"kind\":\"Namespace\",\"metadata\":{\"annotations\":{},\"name\":\"data\"}}\n"}
  managedFields:
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:13Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}},"f:labels":{".":{},"f:kubernetes.io/metadata.name":{}}}}}
spec: {"finalizers":["kubernetes"]}
status: {"phase":"Active"}
---
kind: "Namespace"
apiVersion: "v1"
metadata:
  name: "shop"
  uid: "ce62e189-10ae-431c-828c-9d9c36a0ecc3"
  creationTimestamp: "2026-12-29T04:23:13Z"
  labels: {"kubernetes.io/metadata.name":"shop","tier":"web"}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"v1\",\"kind\":\"Namespace\",\"metadata\":{\"annotations\":{},\"labels\":{\"tier\":\"web\"},\"name\":\"shop\"}}\n"
  managedFields:
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:13Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}},"f:labels":{".":{},"f:kubernetes.io/metadata.name":{},"f:tier":{}}}}}
spec: {"finalizers":["kubernetes"]}
status: {"phase":"Active"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "legacy"
  namespace: "shop"
  uid: "3800925d-b255-4178-880e-076010930513"
  creationTimestamp: "2026-12-29T04:23:13Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:mode":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"mode":"new"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "settings"
  namespace: "shop"
  uid: "71b6a3ed-a23a-480f-9379-a06e31267fde"
  creationTimestamp: "2026-12-29T04:23:13Z"
  labels: {"role":"settings"}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"v1\",\"data\":{\"level\":\"info\",\"theirs\":\"kept\"},\"kind\":\"ConfigMap\",\"metadata\":{\"annotations\":{},\"labels\":{\"role\":\"settings\"},\"name\":\"settings\",\"namespace\":\"shop\"}}\n"
  managedFields:
    - {"manager":"stackwire/shop/tuning/counted","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:counted":{}}}}
    - {"manager":"stackwire/shop/tuning/settings","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:added":{},"f:level":{}}}}
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:13Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:theirs":{}},"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}},"f:labels":{".":{},"f:role":{}}}}}
data: {"added":"5432","counted":"1","level":"debug","theirs":"kept"}
---
kind: "Secret"
apiVersion: "v1"
metadata:
  name: "login"
  namespace: "shop"
  uid: "f56458f9-c352-4cd7-ac7f-df3cd2c75229"
  creationTimestamp: "2026-12-29T04:23:14Z"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"v1\",\"data\":{\"password\":\"bWFkZS11cC1vbGQ=\",\"user\":\"c2hvcA==\"},\"kind\":\"Secret\",\"metadata\":{\"annotations\":{},\"name\":\"login\",\"namespace\":\"shop\"}}\n"
  managedFields:
    - {"manager":"stackwire/shop/tuning/concealed","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:user":{}}}}
    - {"manager":"stackwire/shop/tuning/login","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:added":{},"f:password":{}}}}
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{},"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}}},"f:type":{}}}
data: {"added":"bWFkZS11cA==","password":"bWFkZS11cC10b2tlbg==","user":"bWFkZS11cC11c2Vy"}
type: "Opaque"
---
kind: "Deployment"
apiVersion: "apps/v1"
metadata:
  name: "proxy"
  namespace: "shop"
  uid: "259bc230-4b45-4f57-ac85-e78d386ba696"
  generation: 2
  creationTimestamp: "2026-12-29T04:23:14Z"
  labels: {"tuned":"true"}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"apps/v1\",\"kind\":\"Deployment\",\"metadata\":{\"annotations\":{},\"name\":\"proxy\",\"namespace\":\"shop\"},\"spec\":{\"replicas\":1,\"selector\":{\"matchLabels\":{\"app\":\"proxy\"}},\"template\":{\"metadata\":{\"labels\":{\"app\":\"proxy\"}},\"spec\":{\"containers\":[{\"image\":\"proxy:1\",\"name\":\"proxy\"}]}}}}\n"
  managedFields:
    - {"manager":"stackwire/shop/tuning/proxy","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:labels":{"f:tuned":{}}},"f:spec":{"f:replicas":{}}}}
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"apps/v1","time":"2026-12-29T04:23:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}}},"f:spec":{"f:progressDeadlineSeconds":{},"f:revisionHistoryLimit":{},"f:selector":{},"f:strategy":{"f:rollingUpdate":{".":{},"f:maxSurge":{},"f:maxUnavailable":{}},"f:type":{}},"f:template":{"f:metadata":{"f:labels":{".":{},"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"proxy\"}":{".":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{}}},"f:dnsPolicy":{},"f:restartPolicy":{},"f:schedulerName":{},"f:securityContext":{},"f:terminationGracePeriodSeconds":{}}}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"apps/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}
spec:
  replicas: 2
  selector: {"matchLabels":{"app":"proxy"}}
  template:
    metadata: {"labels":{"app":"proxy"}}
    spec:
      containers:
        - name: "proxy"
          image: "proxy:1"
          resources: {}
          terminationMessagePath: "/dev/termination-log"
          terminationMessagePolicy: "File"
          imagePullPolicy: "IfNotPresent"
      restartPolicy: "Always"
      terminationGracePeriodSeconds: 30
      dnsPolicy: "ClusterFirst"
      securityContext: {}
      schedulerName: "default-scheduler"
  strategy: {"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":"25%","maxSurge":"25%"}}
  revisionHistoryLimit: 10
  progressDeadlineSeconds: 600
status:
  observedGeneration: 2
  replicas: 2
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  conditions:
    - {"type":"Available","status":"True","lastUpdateTime":null,"lastTransitionTime":null}
    - {"type":"Progressing","status":"True","lastUpdateTime":null,"lastTransitionTime":null,"reason":"NewReplicaSetAvailable"}
---
kind: "Secret"
apiVersion: "v1"
metadata:
  name: "facts"
  namespace: "data"
  uid: "c6a33d29-a9e6-4308-bb7d-af3d30300ad8"
  creationTimestamp: "2026-12-29T04:23:14Z"
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"v1\",\"data\":{\"token\":\"bWFkZS11cC10b2tlbg==\"},\"kind\":\"Secret\",\"metadata\":{\"annotations\":{},\"name\":\"facts\",\"namespace\":\"data\"},\"type\":\"stackwire.dev/output\"}\n"
  managedFields:
    - {"manager":"kubectl-client-side-apply","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:14Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:token":{}},"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}}},"f:type":{}}}
data: {"token":"bWFkZS11cC10b2tlbg=="}
type: "stackwire.dev/output"
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"stackwire.dev/v1alpha1\",\"kind\":\"Output\",\"metadata\":{\"annotations\":{},\"name\":\"facts\",\"namespace\":\"data\"},\"spec\":{\"exportTo\":{\"namespaces\":[\"*\"]},\"secretRef\":{\"keys\":[\"token\"],\"name\":\"facts\"},\"values\":{\"region\":\"north\",\"zones\":[\"a\",\"b\"]}}}\n"
  creationTimestamp: "2026-12-29T04:23:14Z"
  generation: 3
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}}},"f:spec":{".":{},"f:exportTo":{},"f:secretRef":{},"f:values":{}}},"manager":"kubectl-client-side-apply","operation":"Update","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
  name: "facts"
  namespace: "data"
  uid: "9777a1c4-092b-4e3d-b45f-bf7f5c681335"
spec: {"exportTo":{"namespaces":["*"]},"secretRef":{"keys":["token"],"name":"facts"},"values":{"region":"north","zones":["a","b"]}}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T04:23:14Z","message":"written by hand","reason":"Resolved","status":"True","type":"Ready"}]
  importerCount: 2
  importers: ["shop/tuning","shop/web"]
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: "{\"apiVersion\":\"stackwire.dev/v1alpha1\",\"kind\":\"Output\",\"metadata\":{\"annotations\":{},\"name\":\"flags\",\"namespace\":\"shop\"},\"spec\":{\"values\":{\"beta\":true}}}\n"
  creationTimestamp: "2026-12-29T04:23:14Z"
  generation: 3
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/last-applied-configuration":{}}},"f:spec":{".":{},"f:values":{}}},"manager":"kubectl-client-side-apply","operation":"Update","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
  name: "flags"
  namespace: "shop"
  uid: "626213a1-fd70-4d13-904a-3e08caaa85b7"
spec: {"values":{"beta":true}}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T04:23:14Z","message":"written by hand","reason":"Resolved","status":"True","type":"Ready"}]
  importerCount: 1
  importers: ["shop/web"]
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:outputs":{"k:{\"name\":\"db\"}":{}},"f:resources":{"k:{\"name\":\"claim\"}":{},"k:{\"name\":\"migrate\"}":{},"k:{\"name\":\"password\"}":{},"k:{\"name\":\"seed\"}":{},"k:{\"name\":\"server\"}":{},"k:{\"name\":\"service\"}":{}},"f:serviceAccountName":{}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{},"f:inventory":{},"f:observedGeneration":{},"f:outputs":{},"f:resources":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:16Z"}
  name: "db"
  namespace: "data"
  uid: "908d9810-b8f6-49a8-97e1-3c5aa6af3f77"
spec:
  deletionPolicy: "Delete"
  outputs:
    - exportTo: {"namespaceSelector":{"matchLabels":{"tier":"web"}}}
      name: "db"
      secretValues: {"password":"${password.stringData.password}"}
      values: {"host":"${service.metadata.name}.data.svc","port":"${service.spec.ports[0].port}","seeded":"${seed.status.succeeded}"}
  resources:
    - {"apply":{"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"user":"app"}},"generate":{"password":{"length":16}},"name":"password"}
    - apply: {"apiVersion":"v1","kind":"Service","metadata":{"name":"db"},"spec":{"clusterIP":"None","ports":[{"port":5432}],"selector":{"app":"db"}}}
      name: "service"
    - apply: {"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"name":"db"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}}
      deletionPolicy: "Retain"
      name: "claim"
    - apply:
        apiVersion: "apps/v1"
        kind: "StatefulSet"
        metadata: {"name":"db"}
        spec:
          selector: {"matchLabels":{"app":"db"}}
          serviceName: "${service.metadata.name}"
          template: {"metadata":{"annotations":{"checksum":"${checksum(password)}"},"labels":{"app":"db"}},"spec":{"containers":[{"image":"db:1","name":"db"}]}}
      name: "server"
    - apply:
        apiVersion: "batch/v1"
        kind: "Job"
        metadata: {"name":"migrate"}
        spec: {"template":{"spec":{"containers":[{"image":"migrate:1","name":"job"}],"restartPolicy":"Never"}},"ttlSecondsAfterFinished":86400}
      dependsOn: ["server"]
      name: "migrate"
      recreate: true
    - apply:
        apiVersion: "batch/v1"
        kind: "Job"
        metadata: {"name":"seed"}
        spec: {"template":{"spec":{"containers":[{"image":"seed:1","name":"job"}],"restartPolicy":"Never"}},"ttlSecondsAfterFinished":0}
      dependsOn: ["migrate"]
      name: "seed"
  serviceAccountName: "db"
status:
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:16Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 1
      reason: "Resolved"
      status: "True"
      type: "Ready"
  inventory:
    - {"apiVersion":"v1","kind":"Secret","layer":0,"member":"password","name":"db","namespace":"data"}
    - {"apiVersion":"v1","kind":"Service","layer":0,"member":"service","name":"db","namespace":"data"}
    - {"apiVersion":"v1","deletionPolicy":"Retain","kind":"PersistentVolumeClaim","layer":0,"member":"claim","name":"db","namespace":"data"}
    - {"apiVersion":"apps/v1","kind":"StatefulSet","layer":1,"member":"server","name":"db","namespace":"data"}
    - {"apiVersion":"batch/v1","completed":"16e4afa9398471d882d4eb830c37b340","kind":"Job","layer":2,"member":"migrate","name":"migrate","namespace":"data"}
    - {"apiVersion":"batch/v1","completed":"d5ec7d9fb901bbe91cdc97c0f298b348","kind":"Job","layer":3,"member":"seed","name":"seed","namespace":"data"}
  observedGeneration: 1
  outputs: [{"message":"","name":"db","reason":"","state":"Ready"}]
  resources:
    - {"message":"","name":"password","reason":"","state":"Ready"}
    - {"message":"","name":"service","reason":"","state":"Ready"}
    - {"message":"","name":"claim","reason":"","state":"Ready"}
    - {"message":"","name":"server","reason":"","state":"Ready"}
    - {"message":"","name":"migrate","reason":"","state":"Ready"}
    - {"message":"","name":"seed","reason":"","state":"Ready"}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 2
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:outputs":{"k:{\"name\":\"platform\"}":{}},"f:resources":{"k:{\"name\":\"archive\"}":{},"k:{\"name\":\"crd\"}":{},"k:{\"name\":\"kept\"}":{},"k:{\"name\":\"ledger\"}":{},"k:{\"name\":\"notes\"}":{},"k:{\"name\":\"scratch\"}":{},"k:{\"name\":\"vault\"}":{},"k:{\"name\":\"widget\"}":{}},"f:serviceAccountName":{}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:17Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{},"f:inventory":{},"f:observedGeneration":{},"f:outputs":{},"f:resources":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:17Z"}
  name: "platform"
  namespace: "data"
  uid: "0b1f708c-1922-4476-840a-0f8c083e9d62"
spec:
  deletionPolicy: "Delete"
  outputs: [{"name":"platform","values":{"phase":"${widget.status.phase}"}}]
  resources:
    - {"apply":{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"archive"}},"name":"archive"}
    - {"apply":{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"scratch"}},"name":"scratch"}
    - {"apply":{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"vault"}},"name":"vault"}
    - apply: {"apiVersion":"v1","data":{"total":"7"},"kind":"ConfigMap","metadata":{"name":"ledger","namespace":"${archive.metadata.name}"}}
      deletionPolicy: "Retain"
      name: "ledger"
    - {"apply":{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap","metadata":{"name":"notes","namespace":"${scratch.metadata.name}"}},"name":"notes"}
    - apply:
        apiVersion: "apiextensions.k8s.io/v1"
        kind: "CustomResourceDefinition"
        metadata: {"name":"widgets.example.com"}
        spec:
          group: "example.com"
          names: {"kind":"Widget","plural":"widgets"}
          scope: "Namespaced"
          versions:
            - name: "v1"
              schema: {"openAPIV3Schema":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}
              served: true
              storage: true
              subresources: {"status":{}}
      name: "crd"
    - apply: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"kept"},"spec":{"size":1}}
      deletionPolicy: "Retain"
      dependsOn: ["crd"]
      name: "kept"
    - apply: {"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"main"},"spec":{"size":2}}
      dependsOn: ["crd"]
      name: "widget"
      readyWhen: "self.status.phase == 'Up'"
  serviceAccountName: "platform"
status:
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:15Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 2
      reason: "Resolved"
      status: "True"
      type: "Ready"
  inventory:
    - {"apiVersion":"v1","kind":"Namespace","layer":0,"member":"archive","name":"archive"}
    - {"apiVersion":"v1","kind":"Namespace","layer":0,"member":"scratch","name":"scratch"}
    - {"apiVersion":"v1","holdsRetained":true,"kind":"Namespace","layer":0,"member":"vault","name":"vault"}
    - {"apiVersion":"apiextensions.k8s.io/v1","holdsRetained":true,"kind":"CustomResourceDefinition","layer":0,"member":"crd","name":"widgets.example.com"}
    - {"apiVersion":"v1","deletionPolicy":"Retain","kind":"ConfigMap","layer":1,"member":"ledger","name":"ledger","namespace":"archive"}
    - {"apiVersion":"v1","kind":"ConfigMap","layer":1,"member":"notes","name":"notes","namespace":"scratch"}
    - {"apiVersion":"example.com/v1","deletionPolicy":"Retain","kind":"Widget","layer":1,"member":"kept","name":"kept","namespace":"data"}
    - {"apiVersion":"example.com/v1","kind":"Widget","layer":1,"member":"widget","name":"main","namespace":"data"}
  observedGeneration: 2
  outputs: [{"message":"","name":"platform","reason":"","state":"Ready"}]
  resources:
    - {"message":"","name":"archive","reason":"","state":"Ready"}
    - {"message":"","name":"scratch","reason":"","state":"Ready"}
    - {"message":"","name":"vault","reason":"","state":"Ready"}
    - {"message":"","name":"ledger","reason":"","state":"Ready"}
    - {"message":"","name":"notes","reason":"","state":"Ready"}
    - {"message":"","name":"crd","reason":"","state":"Ready"}
    - {"message":"","name":"kept","reason":"","state":"Ready"}
    - {"message":"","name":"widget","reason":"","state":"Ready"}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:checks":{"k:{\"name\":\"region\"}":{}},"f:imports":{},"f:outputs":{"k:{\"name\":\"web\"}":{}},"f:resources":{"k:{\"name\":\"account\"}":{},"k:{\"name\":\"app\"}":{},"k:{\"name\":\"child\"}":{},"k:{\"name\":\"credentials\"}":{},"k:{\"name\":\"env\"}":{},"k:{\"name\":\"excluded\"}":{},"k:{\"name\":\"legacy\"}":{},"k:{\"name\":\"url\"}":{},"k:{\"name\":\"zones\"}":{}},"f:serviceAccountName":{}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:checks":{},"f:conditions":{},"f:imports":{},"f:inventory":{},"f:observedGeneration":{},"f:outputs":{},"f:resolvedImports":{},"f:resources":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:17Z"}
  name: "web"
  namespace: "shop"
  uid: "ea25d9f5-4b55-4047-ab6f-b4a185eeec70"
spec:
  checks: [{"expression":"facts.region != ''","message":"The region is empty.","name":"region"}]
  deletionPolicy: "Delete"
  imports: [{"name":"db","namespace":"data"},{"name":"facts","namespace":"data"},{"name":"flags","optional":true},{"name":"absent","optional":true}]
  outputs: [{"name":"web","values":{"url":"${url}"}}]
  resources:
    - {"name":"url","value":"db://${db.host}:${db.port}"}
    - {"adopt":true,"apply":{"apiVersion":"v1","data":{"mode":"new"},"kind":"ConfigMap","metadata":{"name":"legacy"}},"name":"legacy"}
    - {"apply":{"apiVersion":"v1","data":{"BETA":"${flags.?beta}","PORT":"${db.port}","URL":"${url}"},"kind":"ConfigMap","metadata":{"name":"env"}},"name":"env"}
    - apply: {"apiVersion":"v1","kind":"Secret","metadata":{"name":"credentials"},"stringData":{"password":"${db.password}","token":"${facts.token}"}}
      name: "credentials"
    - apply: {"apiVersion":"v1","data":{"index":"${each.key}"},"kind":"ConfigMap","metadata":{"name":"zone-${each.value}"}}
      forEach: "${facts.zones}"
      name: "zones"
    - {"apply":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"excluded"}},"name":"excluded","when":"false"}
    - {"apply":{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"name":"app"}},"name":"account"}
    - apply:
        apiVersion: "apps/v1"
        kind: "Deployment"
        metadata: {"name":"web"}
        spec:
          replicas: 1
          selector: {"matchLabels":{"app":"web"}}
          template:
            metadata: {"annotations":{"checksum":"${checksum([env, credentials])}","env":"${checksum(env)}"},"labels":{"app":"web"}}
            spec: {"containers":[{"image":"web:1","name":"app"}],"serviceAccountName":"${account.metadata.name}"}
      createOnly: ["spec.replicas"]
      name: "app"
    - apply:
        apiVersion: "stackwire.dev/v1alpha1"
        kind: "Stack"
        metadata: {"name":"child"}
        spec:
          deletionPolicy: "Retain"
          resources:
            - {"apply":{"apiVersion":"v1","data":{"owner":"$${stack.name}"},"kind":"ConfigMap","metadata":{"name":"child-kept"}},"name":"kept"}
            - {"apply":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"child-dropped"}},"deletionPolicy":"Delete","name":"dropped"}
          serviceAccountName: "child"
      name: "child"
  serviceAccountName: "web"
status:
  checks: [{"message":"","name":"region","reason":"","state":"Ready"}]
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:17Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 1
      reason: "Resolved"
      status: "True"
      type: "Ready"
  imports:
    - {"message":"","name":"db","output":"data/db","reason":"","state":"Ready"}
    - {"message":"","name":"facts","output":"data/facts","reason":"","state":"Ready"}
    - {"message":"","name":"flags","optional":true,"output":"shop/flags","reason":"","state":"Ready"}
    - {"message":"","name":"absent","optional":true,"output":"shop/absent","reason":"","state":"Excluded"}
  inventory:
    - {"apiVersion":"v1","kind":"Secret","layer":0,"member":"credentials","name":"credentials","namespace":"shop"}
    - {"apiVersion":"v1","kind":"ConfigMap","layer":0,"member":"zones","name":"zone-a","namespace":"shop"}
    - {"apiVersion":"v1","kind":"ConfigMap","layer":0,"member":"zones","name":"zone-b","namespace":"shop"}
    - {"apiVersion":"v1","kind":"ConfigMap","layer":1,"member":"env","name":"env","namespace":"shop"}
    - {"apiVersion":"v1","kind":"ServiceAccount","layer":0,"member":"account","name":"app","namespace":"shop"}
    - {"apiVersion":"stackwire.dev/v1alpha1","kind":"Stack","layer":0,"member":"child","name":"child","namespace":"shop"}
    - {"apiVersion":"v1","kind":"ConfigMap","layer":0,"member":"legacy","name":"legacy","namespace":"shop"}
    - {"apiVersion":"apps/v1","kind":"Deployment","layer":2,"member":"app","name":"web","namespace":"shop"}
  observedGeneration: 1
  outputs: [{"message":"","name":"web","reason":"","state":"Ready"}]
  resolvedImports: {"names":["shop/flags"],"revision":"1"}
  resources:
    - {"message":"","name":"url","reason":"","state":"Ready"}
    - {"message":"","name":"legacy","reason":"","state":"Ready"}
    - {"message":"","name":"env","reason":"","state":"Ready"}
    - {"message":"","name":"credentials","reason":"","state":"Ready"}
    - {"message":"","name":"zones","reason":"","state":"Ready"}
    - {"message":"","name":"excluded","reason":"","state":"Excluded"}
    - {"message":"","name":"account","reason":"","state":"Ready"}
    - {"message":"","name":"app","reason":"","state":"Ready"}
    - {"message":"","name":"child","reason":"","state":"Ready"}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:imports":{},"f:resources":{"k:{\"name\":\"concealed\"}":{},"k:{\"name\":\"counted\"}":{},"k:{\"name\":\"found\"}":{},"k:{\"name\":\"login\"}":{},"k:{\"name\":\"proxy\"}":{},"k:{\"name\":\"settings\"}":{},"k:{\"name\":\"source\"}":{}},"f:serviceAccountName":{}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{},"f:imports":{},"f:inventory":{},"f:observedGeneration":{},"f:resources":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:16Z"}
  name: "tuning"
  namespace: "shop"
  uid: "47315475-766a-4a8e-8f60-783c9bfa3c70"
spec:
  deletionPolicy: "Delete"
  imports: [{"name":"facts","namespace":"data"}]
  resources:
    - {"name":"source","read":{"apiVersion":"v1","kind":"ConfigMap","name":"env"}}
    - {"list":{"apiVersion":"v1","kind":"ConfigMap","selector":{"matchLabels":{"role":"settings"}}},"name":"found"}
    - forceConflicts: true
      name: "settings"
      patch: {"apiVersion":"v1","data":{"added":"${source.data.PORT}","level":"debug"},"kind":"ConfigMap","metadata":{"name":"settings"}}
    - {"name":"counted","patch":{"apiVersion":"v1","data":{"counted":"${size(found)}"},"kind":"ConfigMap","metadata":{"name":"settings"}}}
    - forceConflicts: true
      name: "login"
      patch: {"apiVersion":"v1","kind":"Secret","metadata":{"name":"login"},"stringData":{"added":"made-up","password":"${facts.token}"}}
    - forceConflicts: true
      name: "concealed"
      patch: {"apiVersion":"v1","kind":"Secret","metadata":{"name":"login"},"stringData":"${{facts.token == '' ? 'none' : 'user': 'made-up-user'}}"}
    - forceConflicts: true
      name: "proxy"
      patch: {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"labels":{"tuned":"true"},"name":"proxy"},"spec":{"replicas":2}}
  serviceAccountName: "tuning"
status:
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:16Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 1
      reason: "Resolved"
      status: "True"
      type: "Ready"
  imports: [{"message":"","name":"facts","output":"data/facts","reason":"","state":"Ready"}]
  inventory:
    - {"apiVersion":"v1","fieldManager":"stackwire/shop/tuning/concealed","kind":"Secret","layer":0,"member":"concealed","name":"login","namespace":"shop","takenFields":["digest:6f212b79a015ac66106bd33772b40c64"]}
    - {"apiVersion":"v1","fieldManager":"stackwire/shop/tuning/login","kind":"Secret","layer":0,"member":"login","name":"login","namespace":"shop","takenFields":["[\"f:data\",\"f:password\"]"]}
    - {"apiVersion":"apps/v1","fieldManager":"stackwire/shop/tuning/proxy","kind":"Deployment","layer":0,"member":"proxy","name":"proxy","namespace":"shop","takenFields":["[\"f:spec\",\"f:replicas\"]"]}
    - {"apiVersion":"v1","fieldManager":"stackwire/shop/tuning/counted","kind":"ConfigMap","layer":1,"member":"counted","name":"settings","namespace":"shop"}
    - {"apiVersion":"v1","fieldManager":"stackwire/shop/tuning/settings","kind":"ConfigMap","layer":1,"member":"settings","name":"settings","namespace":"shop","takenFields":["[\"f:data\",\"f:level\"]"]}
  observedGeneration: 1
  resources:
    - {"message":"","name":"source","reason":"","state":"Ready"}
    - {"message":"","name":"found","reason":"","state":"Ready"}
    - {"message":"","name":"settings","reason":"","state":"Ready"}
    - {"message":"","name":"counted","reason":"","state":"Ready"}
    - {"message":"","name":"login","reason":"","state":"Ready"}
    - {"message":"","name":"concealed","reason":"","state":"Ready"}
    - {"message":"","name":"proxy","reason":"","state":"Ready"}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "StackTemplate"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:imports":{},"f:outputs":{"k:{\"name\":\"${stack.name}\"}":{}},"f:paramsSchema":{},"f:resources":{"k:{\"name\":\"page\"}":{}}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:14Z"}
  name: "site"
  uid: "ea8b6abb-ed12-49e7-82f8-884351b5677f"
spec:
  imports: [{"name":"web"}]
  outputs: [{"name":"${stack.name}","values":{"pages":"${params.pages}"}}]
  paramsSchema: {"properties":{"pages":{"default":3,"type":"integer"},"title":{"type":"string"}},"type":"object"}
  resources:
    - apply: {"apiVersion":"v1","data":{"pages":"${params.pages}","title":"${params.title}","url":"${web.url}"},"kind":"ConfigMap","metadata":{"name":"${stack.name}"}}
      name: "page"
      overlay: {"allow":["data.theme"],"from":{"data":{"theme":"dark"}}}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  creationTimestamp: "2026-12-29T04:23:14Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:params":{},"f:serviceAccountName":{},"f:templateRef":{"f:name":{}}}},"manager":"flux","operation":"Apply","time":"2026-12-29T04:23:14Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{},"f:imports":{},"f:inventory":{},"f:observedGeneration":{},"f:outputs":{},"f:resources":{},"f:template":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:17Z"}
  name: "blog"
  namespace: "shop"
  uid: "f68a90fe-716d-4365-9962-16acae7fbd83"
spec: {"deletionPolicy":"Delete","params":{"title":"Blog"},"serviceAccountName":"blog","templateRef":{"name":"site"}}
status:
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:17Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 1
      reason: "Resolved"
      status: "True"
      type: "Ready"
  imports: [{"message":"","name":"web","output":"shop/web","reason":"","state":"Ready"}]
  inventory: [{"apiVersion":"v1","kind":"ConfigMap","layer":0,"member":"page","name":"blog","namespace":"shop"}]
  observedGeneration: 1
  outputs: [{"message":"","name":"blog","reason":"","state":"Ready"}]
  resources: [{"message":"","name":"page","reason":"","state":"Ready"}]
  template: {"generation":1,"name":"site"}
---
kind: "Secret"
apiVersion: "v1"
metadata:
  name: "db"
  namespace: "data"
  uid: "7f21f682-afb6-4849-b96d-cd45a2790f59"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/db"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:password":{},"f:user":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"password":"MVVBdUxPY1hEczNLZHJQbg==","user":"YXBw"}
type: "Opaque"
---
kind: "Service"
apiVersion: "v1"
metadata:
  name: "db"
  namespace: "data"
  uid: "16c620b5-de81-41b6-b4b3-8de386119aae"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/db"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:clusterIP":{},"f:ports":{"k:{\"port\":5432,\"protocol\":\"TCP\"}":{".":{},"f:port":{}}},"f:selector":{}}}}
spec:
  ports: [{"protocol":"TCP","port":5432,"targetPort":5432}]
  selector: {"app":"db"}
  clusterIP: "None"
  clusterIPs: ["None"]
  type: "ClusterIP"
  sessionAffinity: "None"
  ipFamilies: ["IPv4"]
  ipFamilyPolicy: "SingleStack"
  internalTrafficPolicy: "Cluster"
status: {"loadBalancer":{}}
---
kind: "PersistentVolumeClaim"
apiVersion: "v1"
metadata:
  name: "db"
  namespace: "data"
  uid: "b297b4d8-74e4-423d-86d2-966a920c86bc"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/db"}
  finalizers: ["kubernetes.io/pvc-protection"]
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:accessModes":{},"f:resources":{"f:requests":{"f:storage":{}}}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:phase":{}}},"subresource":"status"}
spec: {"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"volumeMode":"Filesystem"}
status: {"phase":"Bound"}
---
kind: "Namespace"
apiVersion: "v1"
metadata:
  name: "archive"
  uid: "164b1a53-4850-4d7a-8889-394768d879a3"
  creationTimestamp: "2026-12-29T04:23:15Z"
  labels: {"kubernetes.io/metadata.name":"archive"}
  annotations: {"stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
spec: {"finalizers":["kubernetes"]}
status: {"phase":"Active"}
---
kind: "Namespace"
apiVersion: "v1"
metadata:
  name: "scratch"
  uid: "7418c66a-44f7-4a25-9d68-04c45c3ab439"
  creationTimestamp: "2026-12-29T04:23:15Z"
  labels: {"kubernetes.io/metadata.name":"scratch"}
  annotations: {"stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
spec: {"finalizers":["kubernetes"]}
status: {"phase":"Active"}
---
kind: "Namespace"
apiVersion: "v1"
metadata:
  name: "vault"
  uid: "b4183575-7712-451c-9cdb-4f64ada4d9bb"
  creationTimestamp: "2026-12-29T04:23:15Z"
  labels: {"kubernetes.io/metadata.name":"vault"}
  annotations: {"stackwire.dev/holds-retained":"true","stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
    - {"manager":"stackwire-retention","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/holds-retained":{}}}}}
spec: {"finalizers":["kubernetes"]}
status: {"phase":"Active"}
---
kind: "CustomResourceDefinition"
apiVersion: "apiextensions.k8s.io/v1"
metadata:
  name: "widgets.example.com"
  uid: "e1f7846f-d161-4120-b6d5-b52d1206ddbd"
  generation: 1
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/holds-retained":"true","stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"apiextensions.k8s.io/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:group":{},"f:names":{"f:kind":{},"f:plural":{}},"f:scope":{},"f:versions":{}}}}
    - {"manager":"stackwire-retention","operation":"Apply","apiVersion":"apiextensions.k8s.io/v1","time":"2026-12-29T04:23:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/holds-retained":{}}}}}
    - {"manager":"kube-apiserver","operation":"Update","apiVersion":"apiextensions.k8s.io/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:acceptedNames":{"f:kind":{},"f:listKind":{},"f:plural":{},"f:singular":{}},"f:conditions":{"k:{\"type\":\"Established\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}},"k:{\"type\":\"NamesAccepted\"}":{".":{},"f:lastTransitionTime":{},"f:message":{},"f:reason":{},"f:status":{},"f:type":{}}}}},"subresource":"status"}
spec:
  group: "example.com"
  names: {"plural":"widgets","singular":"widget","kind":"Widget","listKind":"WidgetList"}
  scope: "Namespaced"
  versions:
    - name: "v1"
      served: true
      storage: true
      schema: {"openAPIV3Schema":{"type":"object","x-kubernetes-preserve-unknown-fields":true}}
      subresources: {"status":{}}
  conversion: {"strategy":"None"}
status:
  conditions:
    - {"type":"NamesAccepted","status":"True","lastTransitionTime":"2026-12-29T04:23:15Z","reason":"NoConflicts","message":"no conflicts found"}
    - type: "Established"
      status: "True"
      lastTransitionTime: "2026-12-29T04:23:15Z"
      reason: "InitialNamesAccepted"
      message: "the initial names have been accepted"
  acceptedNames: {"plural":"widgets","singular":"widget","kind":"Widget","listKind":"WidgetList"}
  storedVersions: ["v1"]
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "blog"
  namespace: "shop"
  uid: "fad4cb5e-6517-4aaf-bdae-bdaad6383c3e"
  creationTimestamp: "2026-12-29T04:23:17Z"
  annotations: {"stackwire.dev/stack":"shop/blog"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:pages":{},"f:theme":{},"f:title":{},"f:url":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"pages":"3","theme":"dark","title":"Blog","url":"db://db.data.svc:5432"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "child-kept"
  namespace: "shop"
  uid: "aa96d2c5-a6fd-45b7-b22d-8c95bd9fdb5b"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/child"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:owner":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"owner":"child"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "child-dropped"
  namespace: "shop"
  uid: "f258317d-3a67-4d1c-8444-e393162bc87e"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/child"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
---
kind: "Secret"
apiVersion: "v1"
metadata:
  name: "credentials"
  namespace: "shop"
  uid: "6566e572-bf03-447e-86ad-dd85b4cc507a"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:password":{},"f:token":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"password":"MVVBdUxPY1hEczNLZHJQbg==","token":"bWFkZS11cC10b2tlbg=="}
type: "Opaque"
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "zone-a"
  namespace: "shop"
  uid: "fcceb833-ff9e-473f-b90b-66e3513c5f10"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:index":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"index":"0"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "zone-b"
  namespace: "shop"
  uid: "b08f2c6b-1c93-4c01-abae-cb36dcff54e5"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:index":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"index":"1"}
---
kind: "ServiceAccount"
apiVersion: "v1"
metadata:
  name: "app"
  namespace: "shop"
  uid: "a749fb98-7467-4c62-a1dc-a1b491a67134"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Stack"
metadata:
  annotations: {"stackwire.dev/stack":"shop/web"}
  creationTimestamp: "2026-12-29T04:23:16Z"
  finalizers: ["stackwire.dev/teardown"]
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:deletionPolicy":{},"f:resources":{"k:{\"name\":\"dropped\"}":{},"k:{\"name\":\"kept\"}":{}},"f:serviceAccountName":{}}},"manager":"stackwire","operation":"Apply","time":"2026-12-29T04:23:16Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:finalizers":{".":{},"v:\"stackwire.dev/teardown\"":{}}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:16Z"}
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:conditions":{},"f:inventory":{},"f:observedGeneration":{},"f:resources":{}}},"manager":"stackwire","operation":"Update","subresource":"status","time":"2026-12-29T04:23:16Z"}
  name: "child"
  namespace: "shop"
  uid: "57ac0847-7d2a-4404-9391-9e6a8cdb5624"
spec:
  deletionPolicy: "Retain"
  resources:
    - {"apply":{"apiVersion":"v1","data":{"owner":"${stack.name}"},"kind":"ConfigMap","metadata":{"name":"child-kept"}},"name":"kept"}
    - {"apply":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"child-dropped"}},"deletionPolicy":"Delete","name":"dropped"}
  serviceAccountName: "child"
status:
  conditions:
    - lastTransitionTime: "2026-12-29T04:23:16Z"
      message: "all imports, resources and outputs are resolved"
      observedGeneration: 1
      reason: "Resolved"
      status: "True"
      type: "Ready"
  inventory:
    - {"apiVersion":"v1","deletionPolicy":"Retain","kind":"ConfigMap","layer":0,"member":"kept","name":"child-kept","namespace":"shop"}
    - {"apiVersion":"v1","deletionPolicy":"Delete","kind":"ConfigMap","layer":0,"member":"dropped","name":"child-dropped","namespace":"shop"}
  observedGeneration: 1
  resources: [{"message":"","name":"kept","reason":"","state":"Ready"},{"message":"","name":"dropped","reason":"","state":"Ready"}]
---
kind: "StatefulSet"
apiVersion: "apps/v1"
metadata:
  name: "db"
  namespace: "data"
  uid: "d91cba45-55a6-492f-8b37-283f2f9ff605"
  generation: 1
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/db"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:annotations":{"f:checksum":{}},"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"db\"}":{".":{},"f:image":{},"f:name":{}}}}}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"apps/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:currentReplicas":{},"f:currentRevision":{},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updateRevision":{},"f:updatedReplicas":{}}},"subresource":"status"}
spec:
  replicas: 1
  selector: {"matchLabels":{"app":"db"}}
  template:
    metadata: {"labels":{"app":"db"},"annotations":{"checksum":"778ad73736351427205a836255058d6a516a9719c45849384abdc1e83533f173"}}
    spec:
      containers: [{"name":"db","image":"db:1","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}]
      restartPolicy: "Always"
      terminationGracePeriodSeconds: 30
      dnsPolicy: "ClusterFirst"
      securityContext: {}
      schedulerName: "default-scheduler"
  serviceName: "db"
  podManagementPolicy: "OrderedReady"
  updateStrategy: {"type":"RollingUpdate","rollingUpdate":{"partition":0}}
  revisionHistoryLimit: 10
  persistentVolumeClaimRetentionPolicy: {"whenDeleted":"Retain","whenScaled":"Retain"}
status:
  observedGeneration: 1
  replicas: 1
  readyReplicas: 1
  currentReplicas: 1
  updatedReplicas: 1
  currentRevision: "first"
  updateRevision: "first"
  availableReplicas: 1
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "ledger"
  namespace: "archive"
  uid: "dc230f5c-7772-47d9-8dc3-e35ffe3735e2"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:total":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"total":"7"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "notes"
  namespace: "scratch"
  uid: "12afe987-0865-40ea-a128-c2753b3a37db"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:a":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"a":"b"}
---
apiVersion: "example.com/v1"
kind: "Widget"
metadata:
  annotations: {"stackwire.dev/stack":"data/platform"}
  creationTimestamp: "2026-12-29T04:23:15Z"
  generation: 1
  managedFields:
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:size":{}}},"manager":"stackwire","operation":"Apply","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{".":{},"f:phase":{}}},"manager":"test-patch","operation":"Update","subresource":"status","time":"2026-12-29T04:23:15Z"}
  name: "kept"
  namespace: "data"
  uid: "85020691-120b-4437-8805-0b5e9e6d40f8"
spec: {"size":1}
status: {"phase":"Up"}
---
apiVersion: "example.com/v1"
kind: "Widget"
metadata:
  annotations: {"stackwire.dev/stack":"data/platform"}
  creationTimestamp: "2026-12-29T04:23:15Z"
  generation: 1
  managedFields:
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:size":{}}},"manager":"stackwire","operation":"Apply","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{".":{},"f:phase":{}}},"manager":"test-patch","operation":"Update","subresource":"status","time":"2026-12-29T04:23:15Z"}
  name: "main"
  namespace: "data"
  uid: "a6582120-f02a-44e2-859e-faaeb1905171"
spec: {"size":2}
status: {"phase":"Up"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "env"
  namespace: "shop"
  uid: "9568a5ee-a6c2-4adb-a7af-f48fc7d5fc0e"
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:BETA":{},"f:PORT":{},"f:URL":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"BETA":"true","PORT":"5432","URL":"db://db.data.svc:5432"}
---
kind: "ConfigMap"
apiVersion: "v1"
metadata:
  name: "ledger"
  namespace: "vault"
  uid: "bd5fb93d-9338-4399-929b-047ed6e82291"
  creationTimestamp: "2026-12-29T04:23:15Z"
  annotations: {"stackwire.dev/stack":"data/platform"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{"f:total":{}},"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}}}}
data: {"total":"6"}
---
apiVersion: "example.com/v1"
kind: "Widget"
metadata:
  annotations: {"stackwire.dev/stack":"data/platform"}
  creationTimestamp: "2026-12-29T04:23:15Z"
  generation: 1
  managedFields:
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:size":{}}},"manager":"stackwire","operation":"Apply","time":"2026-12-29T04:23:15Z"}
    - {"apiVersion":"example.com/v1","fieldsType":"FieldsV1","fieldsV1":{"f:status":{".":{},"f:phase":{}}},"manager":"test-patch","operation":"Update","subresource":"status","time":"2026-12-29T04:23:15Z"}
  name: "former"
  namespace: "data"
  uid: "493f16ba-50a8-4059-81fc-501a8ae7ac74"
spec: {"size":1}
status: {"phase":"Up"}
---
kind: "Job"
apiVersion: "batch/v1"
metadata:
  name: "migrate"
  namespace: "data"
  uid: "453cd1e4-71a0-454c-8ff0-38e8fd9f2580"
  generation: 2
  creationTimestamp: "2026-12-29T04:23:15Z"
  labels:
    batch.kubernetes.io/controller-uid: "453cd1e4-71a0-454c-8ff0-38e8fd9f2580"
    batch.kubernetes.io/job-name: "migrate"
    controller-uid: "453cd1e4-71a0-454c-8ff0-38e8fd9f2580"
    job-name: "migrate"
  annotations: {"stackwire.dev/stack":"data/db"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"batch/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:template":{"f:spec":{"f:containers":{"k:{\"name\":\"job\"}":{".":{},"f:image":{},"f:name":{}}},"f:restartPolicy":{}}},"f:ttlSecondsAfterFinished":{}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"batch/v1","time":"2026-12-29T04:23:15Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:completionTime":{},"f:conditions":{},"f:startTime":{},"f:succeeded":{}}},"subresource":"status"}
spec:
  parallelism: 1
  completions: 1
  backoffLimit: 6
  selector: {"matchLabels":{"batch.kubernetes.io/controller-uid":"453cd1e4-71a0-454c-8ff0-38e8fd9f2580"}}
  manualSelector: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: "453cd1e4-71a0-454c-8ff0-38e8fd9f2580"
        batch.kubernetes.io/job-name: "migrate"
        controller-uid: "453cd1e4-71a0-454c-8ff0-38e8fd9f2580"
        job-name: "migrate"
    spec:
      containers:
        - name: "job"
          image: "migrate:1"
          resources: {}
          terminationMessagePath: "/dev/termination-log"
          terminationMessagePolicy: "File"
          imagePullPolicy: "IfNotPresent"
      restartPolicy: "Never"
      terminationGracePeriodSeconds: 30
      dnsPolicy: "ClusterFirst"
      securityContext: {}
      schedulerName: "default-scheduler"
  ttlSecondsAfterFinished: 86400
  completionMode: "NonIndexed"
  suspend: false
  podReplacementPolicy: "TerminatingOrFailed"
status:
  conditions:
    - {"type":"SuccessCriteriaMet","status":"True","lastProbeTime":null,"lastTransitionTime":null}
    - {"type":"Complete","status":"True","lastProbeTime":null,"lastTransitionTime":null}
  startTime: "2026-12-29T04:23:15Z"
  completionTime: "2026-12-29T04:23:15Z"
  succeeded: 1
---
kind: "Deployment"
apiVersion: "apps/v1"
metadata:
  name: "web"
  namespace: "shop"
  uid: "acd85cb4-ef60-4b95-be38-aab9ba99da09"
  generation: 2
  creationTimestamp: "2026-12-29T04:23:16Z"
  annotations: {"stackwire.dev/stack":"shop/web"}
  managedFields:
    - {"manager":"stackwire","operation":"Apply","apiVersion":"apps/v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:stackwire.dev/stack":{}}},"f:spec":{"f:selector":{},"f:template":{"f:metadata":{"f:annotations":{"f:checksum":{},"f:env":{}},"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}},"f:serviceAccountName":{}}}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"apps/v1","time":"2026-12-29T04:23:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:replicas":{}}}}
    - {"manager":"test-patch","operation":"Update","apiVersion":"apps/v1","time":"2026-12-29T04:23:17Z","fieldsType":"FieldsV1","fieldsV1":{"f:status":{"f:availableReplicas":{},"f:conditions":{".":{},"k:{\"type\":\"Available\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:status":{},"f:type":{}},"k:{\"type\":\"Progressing\"}":{".":{},"f:lastTransitionTime":{},"f:lastUpdateTime":{},"f:reason":{},"f:status":{},"f:type":{}}},"f:observedGeneration":{},"f:readyReplicas":{},"f:replicas":{},"f:updatedReplicas":{}}},"subresource":"status"}
spec:
  replicas: 3
  selector: {"matchLabels":{"app":"web"}}
  template:
    metadata:
      labels: {"app":"web"}
      annotations: {"checksum":"d4308fcb707a92d328f9914cd6102a245532fdf825a0c6d30f273448ee9964a9","env":"97faec3b5f41dbf1d07acfa45aa19c48555b28e2119aaec32b229be8b552a7ed"}
    spec:
      containers:
        - {"name":"app","image":"web:1","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File","imagePullPolicy":"IfNotPresent"}
      restartPolicy: "Always"
      terminationGracePeriodSeconds: 30
      dnsPolicy: "ClusterFirst"
      serviceAccountName: "app"
      serviceAccount: "app"
      securityContext: {}
      schedulerName: "default-scheduler"
  strategy: {"type":"RollingUpdate","rollingUpdate":{"maxUnavailable":"25%","maxSurge":"25%"}}
  revisionHistoryLimit: 10
  progressDeadlineSeconds: 600
status:
  observedGeneration: 2
  replicas: 3
  updatedReplicas: 3
  readyReplicas: 3
  availableReplicas: 3
  conditions:
    - {"type":"Available","status":"True","lastUpdateTime":null,"lastTransitionTime":null}
    - {"type":"Progressing","status":"True","lastUpdateTime":null,"lastTransitionTime":null,"reason":"NewReplicaSetAvailable"}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations: {"stackwire.dev/output":"db","stackwire.dev/stack":"data/db"}
  creationTimestamp: "2026-12-29T04:23:16Z"
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:stackwire.dev/output":{},"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:exportTo":{},"f:secretRef":{},"f:values":{}},"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:16Z"}
  name: "db"
  namespace: "data"
  uid: "0ac43cdc-3e61-4d69-8f23-6513ba4e0645"
spec:
  exportTo: {"namespaceSelector":{"matchLabels":{"tier":"web"}}}
  secretRef: {"keys":["password"],"name":"db-v82xr9b6"}
  values: {"host":"db.data.svc","port":5432,"seeded":1}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T04:23:16Z","message":"","reason":"Resolved","status":"True","type":"Ready"}]
  importerCount: 1
  importers: ["shop/web"]
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations: {"stackwire.dev/output":"platform","stackwire.dev/stack":"data/platform"}
  creationTimestamp: "2026-12-29T04:23:15Z"
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:stackwire.dev/output":{},"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:values":{}},"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:15Z"}
  name: "platform"
  namespace: "data"
  uid: "b626fea1-62a9-40a0-94e5-55aea05b86c5"
spec: {"values":{"phase":"Up"}}
status: {"conditions":[{"lastTransitionTime":"2026-12-29T04:23:15Z","message":"","reason":"Resolved","status":"True","type":"Ready"}],"importerCount":0,"importers":[]}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations: {"stackwire.dev/output":"blog","stackwire.dev/stack":"shop/blog"}
  creationTimestamp: "2026-12-29T04:23:17Z"
  generation: 1
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:stackwire.dev/output":{},"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:values":{}},"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:17Z"}
  name: "blog"
  namespace: "shop"
  uid: "07778084-1a13-446a-aa71-d277ac122085"
spec: {"values":{"pages":3}}
status: {"conditions":[{"lastTransitionTime":"2026-12-29T04:23:17Z","message":"","reason":"Resolved","status":"True","type":"Ready"}],"importerCount":0,"importers":[]}
---
apiVersion: "stackwire.dev/v1alpha1"
kind: "Output"
metadata:
  annotations: {"stackwire.dev/output":"web","stackwire.dev/stack":"shop/web"}
  creationTimestamp: "2026-12-29T04:23:17Z"
  generation: 3
  managedFields:
    - {"apiVersion":"stackwire.dev/v1alpha1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{".":{},"f:stackwire.dev/output":{},"f:stackwire.dev/stack":{}}},"f:spec":{".":{},"f:values":{}},"f:status":{".":{},"f:conditions":{},"f:importerCount":{},"f:importers":{}}},"manager":"stackwire","operation":"Update","time":"2026-12-29T04:23:17Z"}
  name: "web"
  namespace: "shop"
  uid: "6d397edf-4734-42ef-b2e2-c95ce9f49c3b"
spec: {"values":{"url":"db://db.data.svc:5432"}}
status:
  conditions: [{"lastTransitionTime":"2026-12-29T04:23:17Z","message":"","reason":"Resolved","status":"True","type":"Ready"}]
  importerCount: 1
  importers: ["shop/blog"]
---
kind: "Secret"
apiVersion: "v1"
metadata:
  name: "db-v82xr9b6"
  namespace: "data"
  uid: "a8ea6a58-133a-4501-8875-d2a4d2dac3e6"
  creationTimestamp: "2026-12-29T04:23:16Z"
  labels: {"stackwire.dev/output":"db"}
  annotations: {"stackwire.dev/output":"db","stackwire.dev/service-account":"db","stackwire.dev/stack":"data/db"}
  managedFields:
    - {"manager":"stackwire","operation":"Update","apiVersion":"v1","time":"2026-12-29T04:23:16Z","fieldsType":"FieldsV1","fieldsV1":{"f:data":{".":{},"f:password":{}},"f:immutable":{},"f:metadata":{"f:annotations":{".":{},"f:stackwire.dev/output":{},"f:stackwire.dev/service-account":{},"f:stackwire.dev/stack":{}},"f:labels":{".":{},"f:stackwire.dev/output":{}}},"f:type":{}}}
immutable: true
data: {"password":"MVVBdUxPY1hEczNLZHJQbg=="}
type: "stackwire.dev/output"
