# Every service in a container of its own. They share the token through the `data` volume:
#   docker compose exec gateway cat /data/token
name: barsmith

x-barsmith: &barsmith
  build: .
  user: "10001"
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    BARSMITH_TOKEN: ${BARSMITH_TOKEN:-}
    BARSMITH_DATABASE_URL: ${BARSMITH_DATABASE_URL:-}
  volumes:
    - data:/data
    - cache:/home/barsmith/.cache

x-checked-often: &checked-often
  interval: 10s
  timeout: 5s
  start_period: 30s

services:
  gateway:
    <<: *barsmith
    command: >-
      serve --host 0.0.0.0 --port 8710 --grpc-port 8711
      --icon-service icon:8721 --sequence-service sequence:8722 --pattern-service pattern:8723
      --tag-service tag:8724
    ports:
      - 127.0.0.1:8710:8710
      - 127.0.0.1:8711:8711
    depends_on:
      icon: { condition: service_healthy }
      sequence: { condition: service_healthy }
      pattern: { condition: service_healthy }
      tag: { condition: service_healthy }
    healthcheck:
      <<: *checked-often
      test: [CMD, barsmith, health, "127.0.0.1:8711"]

  icon:
    <<: *barsmith
    command: service icon --host 0.0.0.0 --grpc-port 8721
    healthcheck:
      <<: *checked-often
      test: [CMD, barsmith, health, "127.0.0.1:8721"]

  sequence:
    <<: *barsmith
    command: service sequence --host 0.0.0.0 --grpc-port 8722 --redis-url redis://redis:6379
    networks: [default, redis]
    depends_on:
      redis: { condition: service_healthy }
    healthcheck:
      <<: *checked-often
      test: [CMD, barsmith, health, "127.0.0.1:8722"]

  pattern:
    <<: *barsmith
    command: service pattern --host 0.0.0.0 --grpc-port 8723
    healthcheck:
      <<: *checked-often
      test: [CMD, barsmith, health, "127.0.0.1:8723"]

  tag:
    <<: *barsmith
    command: service tag --host 0.0.0.0 --grpc-port 8724
    healthcheck:
      <<: *checked-often
      test: [CMD, barsmith, health, "127.0.0.1:8724"]

  redis:
    image: redis:7-alpine
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    networks: [redis]
    healthcheck:
      <<: *checked-often
      test: [CMD, redis-cli, ping]

networks:
  redis: { internal: true } # it has no password, so only the sequence service reaches it

volumes:
  data:
  cache:
