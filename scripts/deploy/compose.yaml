# One server, with its jobs in a SQLite file on a volume.
# docker compose -f scripts/deploy/compose.yaml up --build
name: puzzled
services:
  puzzled:
    build: ../..
    image: puzzled
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["jobs:/data"]
    # --workers and --memory-mb follow from these.
    cpus: 2
    mem_limit: 2g
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
volumes:
  jobs:
