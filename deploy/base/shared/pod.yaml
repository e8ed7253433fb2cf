# What the gateway and the four services have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # a Service named barsmith would set BARSMITH_PORT
      terminationGracePeriodSeconds: 45 # the pause below, and 30 s for calls in flight
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: barsmith
          image: barsmith
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: BARSMITH_TOKEN
              valueFrom:
                secretKeyRef: { name: barsmith, key: token }
          ports:
            - { name: metrics, containerPort: 8719 }
          startupProbe: { periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 60 }
          readinessProbe: { periodSeconds: 5, timeoutSeconds: 3 }
          livenessProbe: { periodSeconds: 10, timeoutSeconds: 5 }
          lifecycle:
            preStop: # keeps serving until callers have stopped being sent here
              exec: { command: [sleep, "5"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, subPath: data, mountPath: /data }
            - { name: scratch, subPath: cache, mountPath: /home/barsmith/.cache }
            - { name: scratch, subPath: tmp, mountPath: /tmp }
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: 1Gi }
