# The base with TLS on every Barsmith port. Also needs a Secret named barsmith-tls.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: barsmith
resources:
  - ../base
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - BARSMITH_TLS_CERT=/tls/tls.crt
      - BARSMITH_TLS_KEY=/tls/tls.key
      - BARSMITH_TLS_CA=/tls/ca.crt
patches:
  - path: pod.yaml
    target: { kind: Deployment, labelSelector: tier=barsmith }
  - path: gateway.yaml
