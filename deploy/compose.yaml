# Copy .env.example to .env and fill it in, then: docker compose up --build --detach
name: confcrawl

x-confcrawl: &confcrawl
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    CONFCRAWL_CONTACT: ${CONFCRAWL_CONTACT:?set it in .env}
    CONFCRAWL_DATABASE_URL: postgresql://confcrawl@db/confcrawl
    # Apart from the URL, where it would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  depends_on:
    db:
      condition: service_healthy
  volumes:
    - home:/var/lib/confcrawl
  # Chromium keeps its shared memory here, so Docker's small /dev/shm does not matter.
  tmpfs:
    - /tmp:size=1g,mode=1777
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 4g
  # Time to close the browser and record the run.
  stop_grace_period: 90s
  restart: unless-stopped

services:
  crawl:
    <<: *confcrawl
    command: hourly confcrawl crawl --due ${CRAWL_OPTIONS:-}

  worker:
    <<: *confcrawl
    command: confcrawl worker
    profiles: [workers]

  web:
    <<: *confcrawl
    command: confcrawl serve --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
    profiles: [web]

  db:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: confcrawl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first makes the database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=confcrawl]
      interval: 10s
      start_period: 1m
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  database:
  home:
