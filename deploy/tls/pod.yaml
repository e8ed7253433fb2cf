apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: barsmith
          # Kubernetes' gRPC probe speaks no TLS. The port is open only while a process serves.
          startupProbe: { grpc: null, tcpSocket: { port: grpc } }
          readinessProbe: { grpc: null, tcpSocket: { port: grpc } }
          livenessProbe: { grpc: null, tcpSocket: { port: grpc } }
          volumeMounts:
            - { name: tls, mountPath: /tls, readOnly: true }
      volumes:
        - name: tls
          secret: { secretName: barsmith-tls }
