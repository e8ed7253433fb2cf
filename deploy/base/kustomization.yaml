# Needs a Secret named barsmith: see docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: barsmith
resources:
  - gateway.yaml
  - icon.yaml
  - sequence.yaml
  - pattern.yaml
  - tag.yaml
  - redis.yaml
  - network.yaml
configMapGenerator:
  - name: settings
    literals:
      - BARSMITH_HOST=0.0.0.0
      - BARSMITH_METRICS_PORT=8719
      - BARSMITH_LOG_FORMAT=json
patches:
  - path: shared/pod.yaml
    target: { kind: Deployment, labelSelector: tier=barsmith }
  - path: shared/scaling.yaml
    target: { kind: HorizontalPodAutoscaler }
images:
  - { name: barsmith, newName: barsmith, newTag: 0.2.0 } # name your registry's copy here
