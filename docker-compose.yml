# Hemloch and Postgres, and with the profile `caddy` also HTTPS. The domain and the two secrets go in
# a `.env` file beside this one: see docs/hosting.md. Upgrade with `docker compose up -d --build`.
x-bounded-log: &bounded-log
  driver: local  # which keeps at most 100 MB. Docker's default grows for ever.

services:
  app:
    build: .
    command: ["hemloch", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "${HEMLOCH_WORKERS:-1}"]
    environment:
      HEMLOCH_DATABASE_URL: postgresql://hemloch@db/hemloch
      # Outside the URL, so that any character in the password is safe.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
      HEMLOCH_ADMIN_TOKEN: ${HEMLOCH_ADMIN_TOKEN:?set HEMLOCH_ADMIN_TOKEN in .env}
      HEMLOCH_PUBLIC_URL: ${HEMLOCH_PUBLIC_URL:-${HEMLOCH_DOMAIN:+https://${HEMLOCH_DOMAIN}}}
      # Caddy's address is somewhere in Docker's two ranges.
      HEMLOCH_TRUSTED_PROXIES: ${HEMLOCH_TRUSTED_PROXIES:-${HEMLOCH_DOMAIN:+172.16.0.0/12,192.168.0.0/16}}
      HEMLOCH_BACKUP_DIR: ${HEMLOCH_BACKUP_DIR:-/data/backups}
      HEMLOCH_BOT_WORKERS: ${HEMLOCH_BOT_WORKERS:-}
      HEMLOCH_LOG_LEVEL: ${HEMLOCH_LOG_LEVEL:-}
      HEMLOCH_RATE_LIMITS: ${HEMLOCH_RATE_LIMITS:-}
      HEMLOCH_PUSH_CONTACT: ${HEMLOCH_PUSH_CONTACT:-}
      HEMLOCH_REGISTRATION: ${HEMLOCH_REGISTRATION:-}
      HEMLOCH_PUSH_HOSTS: ${HEMLOCH_PUSH_HOSTS:-}
      HEMLOCH_WEBHOOK_HOSTS: ${HEMLOCH_WEBHOOK_HOSTS:-}
    ports:
      - "${HEMLOCH_LISTEN:-127.0.0.1:8000}:8000"
    volumes:
      - backups:/data
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      timeout: 6s
      start_period: 20s
    init: true
    restart: unless-stopped
    logging: *bounded-log

  caddy:
    image: caddy:2
    profiles: [caddy]
    environment:
      HEMLOCH_DOMAIN: ${HEMLOCH_DOMAIN:-localhost}
      HEMLOCH_UPSTREAM: app:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - app
    restart: unless-stopped
    logging: *bounded-log

  db:
    image: postgres:17
    environment:
      POSTGRES_USER: hemloch
      POSTGRES_DB: hemloch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "hemloch"]
      interval: 5s
      timeout: 3s
      retries: 12
    restart: unless-stopped
    logging: *bounded-log

volumes:
  backups:
  certificates:
  postgres:
