apiVersion: apps/v1
kind: Deployment
metadata:
  name: tag
  labels: { tier: barsmith }
spec:
  selector:
    matchLabels: { app: tag }
  template:
    metadata:
      labels: { app: tag }
    spec:
      containers:
        - name: barsmith
          args: [service, tag, --grpc-port=8724]
          ports:
            - { name: grpc, containerPort: 8724 }
          env:
            - name: BARSMITH_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: barsmith, key: database-url }
          startupProbe: { grpc: { port: 8724 } }
          readinessProbe: { grpc: { port: 8724 } }
          livenessProbe: { grpc: { port: 8724 } }
          resources:
            requests: { cpu: "1", memory: 768Mi }
            limits: { cpu: "2", memory: 2Gi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: tag }
---
apiVersion: v1
kind: Service
metadata:
  name: tag
spec:
  clusterIP: None # the name gives every ready replica, and the caller takes them in turn
  selector: { app: tag }
  ports:
    - { name: grpc, port: 8724, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tag
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: tag }
  maxReplicas: 6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tag
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: tag }
