# Three replicas behind nginx, which share their jobs and prepared maps through Redis.
# docker compose -f scripts/deploy/compose.replicas.yaml up --build
name: puzzled-replicas

x-replica: &replica
  build: ../..
  environment:
    PUZZLED_STORE: redis://redis:6379
  cpus: 1
  mem_limit: 1g
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on: [redis]

services:
  puzzled-1: *replica
  puzzled-2: *replica
  puzzled-3: *replica

  nginx:
    image: docker.io/library/nginx:1.28
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./nginx/replicas.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/proxy.conf:/etc/nginx/puzzled-proxy.conf:ro
    restart: unless-stopped
    # nginx looks the names up as it starts, so it must start again when a replica is made anew.
    depends_on:
      puzzled-1: &healthy {condition: service_healthy, restart: true}
      puzzled-2: *healthy
      puzzled-3: *healthy

  redis:
    image: docker.io/library/redis:7.2
    command: [redis-server, /etc/redis.conf, --protected-mode, "no"]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "jobs:/data"]
    restart: unless-stopped

volumes:
  jobs:
