apiVersion: apps/v1
kind: Deployment
metadata:
  name: pattern
  labels: { tier: barsmith }
spec:
  selector:
    matchLabels: { app: pattern }
  template:
    metadata:
      labels: { app: pattern }
    spec:
      containers:
        - name: barsmith
          args: [service, pattern, --grpc-port=8723]
          ports:
            - { name: grpc, containerPort: 8723 }
          env:
            - name: BARSMITH_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: barsmith, key: database-url }
          startupProbe: { grpc: { port: 8723 } }
          readinessProbe: { grpc: { port: 8723 } }
          livenessProbe: { grpc: { port: 8723 } }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { cpu: "2", memory: 1536Mi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: pattern }
---
apiVersion: v1
kind: Service
metadata:
  name: pattern
spec:
  clusterIP: None # the name gives every ready replica, and the caller takes them in turn
  selector: { app: pattern }
  ports:
    - { name: grpc, port: 8723, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: pattern
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: pattern }
  maxReplicas: 6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pattern
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: pattern }
