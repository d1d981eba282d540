# Rook Ready on PostgreSQL, behind Caddy, which gets the TLS certificate. See docs/server.md.
x-rookready: &rookready
  build: .
  restart: unless-stopped
  environment:
    ROOKREADY_BASE_URL: https://${DOMAIN:?set DOMAIN in .env}
    ROOKREADY_DATABASE_URL: postgresql://rookready:${DATABASE_PASSWORD:?set DATABASE_PASSWORD in .env}@database/rookready
    ROOKREADY_PROXIES: "1"
    ROOKREADY_SMTP_URL: ${SMTP_URL:-}
    ROOKREADY_MAIL_FROM: ${MAIL_FROM:-}
    ROOKREADY_USCF_VERSION: ${USCF_VERSION:-}
    ROOKREADY_USCF_KEY: ${USCF_KEY:-}
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy

services:
  app: *rookready
  worker:
    <<: *rookready
    command: rookready worker
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rookready
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username rookready
      interval: 5s
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to app:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  data:
  database:
  certificates:
