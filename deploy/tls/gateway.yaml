apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  template:
    spec:
      containers:
        - name: barsmith
          env:
            - { name: BARSMITH_ICON_SERVICE, value: "https://icon:8721" }
            - { name: BARSMITH_SEQUENCE_SERVICE, value: "https://sequence:8722" }
            - { name: BARSMITH_PATTERN_SERVICE, value: "https://pattern:8723" }
            - { name: BARSMITH_TAG_SERVICE, value: "https://tag:8724" }
