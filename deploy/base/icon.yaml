apiVersion: apps/v1
kind: Deployment
metadata:
  name: icon
  labels: { tier: barsmith }
spec:
  selector:
    matchLabels: { app: icon }
  template:
    metadata:
      labels: { app: icon }
    spec:
      containers:
        - name: barsmith
          args: [service, icon, --grpc-port=8721]
          ports:
            - { name: grpc, containerPort: 8721 }
          startupProbe: { grpc: { port: 8721 } }
          readinessProbe: { grpc: { port: 8721 } }
          livenessProbe: { grpc: { port: 8721 } }
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { cpu: "2", memory: 2Gi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: icon }
---
apiVersion: v1
kind: Service
metadata:
  name: icon
spec:
  clusterIP: None # the name gives every ready replica, and the caller takes them in turn
  selector: { app: icon }
  ports:
    - { name: grpc, port: 8721, appProtocol: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: icon
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: icon }
  maxReplicas: 10
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: icon
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: icon }
