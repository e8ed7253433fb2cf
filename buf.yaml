version: v2
modules:
  - path: protos
lint:
  use: [STANDARD]
  except:
    # The gateway passes some calls on unchanged, so two services share their messages.
    - RPC_REQUEST_RESPONSE_UNIQUE
