# docs/operations.md explains this file. Secrets come from .env.
name: dragonbowl

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-app: &app
  <<: *service
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s
  environment:
    DATABASE_URL: postgres://dragonbowl@postgres/dragonbowl
    # Apart from the URL, where it would have to be percent-encoded.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis
    SECRET_KEY: ${SECRET_KEY:?set it in .env}
    TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:?set it in .env}
    TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
    TELEGRAM_PACING: ${TELEGRAM_PACING:-}
    TELEGRAM_WEBHOOK: ${TELEGRAM_WEBHOOK:-}
    TELEGRAM_WEBHOOK_SECRET: ${TELEGRAM_WEBHOOK_SECRET:-}
    ALLOWED_GROUPS: ${ALLOWED_GROUPS:-}
    PUBLIC_URL: ${PUBLIC_URL:-}
    PROXY_COUNT: ${PROXY_COUNT:-}
    HSTS_SUBDOMAINS: ${HSTS_SUBDOMAINS:-}
    HSTS_PRELOAD: ${HSTS_PRELOAD:-}
    TIME_ZONE: ${TIME_ZONE:-}

x-role: &role
  <<: *app
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  # Port 9100 has the metrics, and is never published.
  healthcheck:
    test: [CMD, python, -m, admin_site.probe, "9100"]
    interval: 10s
    timeout: 10s
    retries: 3
    start_period: 120s

services:
  postgres:
    <<: *service
    image: postgres:17-alpine
    # Or its log would quote failing rows and statements, hands and secrets included.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: dragonbowl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    stop_grace_period: 60s
    healthcheck:
      # By TCP, since the image's first set-up answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dragonbowl]
      interval: 3s
      timeout: 5s
      retries: 20

  # It holds nothing that the database cannot make again, so it saves nothing.
  redis:
    <<: *service
    image: redis:7-alpine
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      timeout: 5s
      retries: 20

  migrate:
    <<: *app
    command: [dragonbowl, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *role
    command:
      [dragonbowl, web, --host, 0.0.0.0, --port, "8000", --metrics-host, 0.0.0.0, --metrics-port, "9100"]
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    # Each open live board holds a connection.
    ulimits: {nofile: 16384}
    deploy:
      replicas: ${WEB_COPIES:-1}

  bot:
    <<: *role
    command: [dragonbowl, bot, --metrics-host, 0.0.0.0, --metrics-port, "9100"]

  worker:
    <<: *role
    command: [dragonbowl, worker, --metrics-host, 0.0.0.0, --metrics-port, "9100"]

  beat:
    <<: *role
    command: [dragonbowl, beat, --metrics-host, 0.0.0.0, --metrics-port, "9100"]

  caddy:
    <<: *service
    image: caddy:2-alpine
    profiles: [https]
    ports: ["80:80", "443:443"]
    # Compose makes a container anew when its environment changes, but not when a config does.
    environment:
      PUBLIC_URL: ${PUBLIC_URL:-localhost}
    # Caddy would read a closing slash as the only path to serve.
    command: [sh, -c, 'SITE="$${PUBLIC_URL%/}" exec caddy run --config /etc/caddy/Caddyfile']
    volumes: ["caddy:/data", "./deploy/Caddyfile:/etc/caddy/Caddyfile:ro"]
    depends_on: [web]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 30s
      timeout: 5s

volumes:
  postgres:
  caddy:
