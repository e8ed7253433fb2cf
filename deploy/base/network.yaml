apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services-answer-the-gateway
spec:
  podSelector:
    matchExpressions:
      - { key: app, operator: In, values: [icon, sequence, pattern, tag] }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: gateway }
    - ports:
        - port: metrics
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis-answers-the-sequence-service
spec:
  podSelector:
    matchLabels: { app: redis }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: sequence }
