x-nextbest: &nextbest
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  init: true # reaps the browser's processes
  env_file: [{ path: .env, required: false }] # the Slack tokens
  environment:
    REDIS_URL: redis://redis:6379/0
  volumes: [files:/data]
  depends_on:
    redis: { condition: service_healthy }

services:
  bot:
    <<: *nextbest
    command: [serve]
    ports: ["127.0.0.1:3000:3000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://localhost:3000/healthz')"]
      start_period: 1m
  worker:
    <<: *nextbest
    command: [worker]
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

volumes:
  files:
  redis:
