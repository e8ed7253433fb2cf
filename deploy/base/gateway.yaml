apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: { tier: barsmith }
spec:
  selector:
    matchLabels: { app: gateway }
  template:
    metadata:
      labels: { app: gateway }
    spec:
      containers:
        - name: barsmith
          args: [serve, --port=8710, --grpc-port=8711]
          ports:
            - { name: http, containerPort: 8710 }
            - { name: grpc, containerPort: 8711 }
          env:
            - { name: BARSMITH_ICON_SERVICE, value: "icon:8721" }
            - { name: BARSMITH_SEQUENCE_SERVICE, value: "sequence:8722" }
            - { name: BARSMITH_PATTERN_SERVICE, value: "pattern:8723" }
            - { name: BARSMITH_TAG_SERVICE, value: "tag:8724" }
          startupProbe: { grpc: { port: 8711 } }
          readinessProbe: { grpc: { port: 8711 } }
          livenessProbe: { grpc: { port: 8711 } }
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 2Gi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: gateway }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: { app: gateway }
  ports:
    - { name: http, port: 8710 }
    - { name: grpc, port: 8711, appProtocol: grpc }
---
apiVersion: v1
kind: Service
metadata:
  name: gateway-replicas
spec:
  clusterIP: None # the name gives every ready replica, and the caller takes them in turn
  selector: { app: gateway }
  ports:
    - { name: grpc, port: 8711, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: gateway }
  maxReplicas: 10
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: gateway }
