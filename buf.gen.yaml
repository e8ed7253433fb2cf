# Types for the API's JSON, which the TypeScript clients are checked against.
version: v2
clean: true
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: clients/panel/generated
    opt: [target=dts, json_types=true]
