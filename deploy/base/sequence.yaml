apiVersion: apps/v1
kind: Deployment
metadata:
  name: sequence
  labels: { tier: barsmith }
spec:
  selector:
    matchLabels: { app: sequence }
  template:
    metadata:
      labels: { app: sequence }
    spec:
      containers:
        - name: barsmith
          args: [service, sequence, --grpc-port=8722]
          ports:
            - { name: grpc, containerPort: 8722 }
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: barsmith, key: redis-password }
            - { name: BARSMITH_REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@redis:6379" }
          startupProbe: { grpc: { port: 8722 } }
          readinessProbe: { grpc: { port: 8722 } }
          livenessProbe: { grpc: { port: 8722 } }
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { cpu: "2", memory: 1536Mi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: sequence }
---
apiVersion: v1
kind: Service
metadata:
  name: sequence
spec:
  clusterIP: None # the name gives every ready replica, and the caller takes them in turn
  selector: { app: sequence }
  ports:
    - { name: grpc, port: 8722, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: sequence
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: sequence }
  maxReplicas: 10
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sequence
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: sequence }
