# From the repository's root: docker build -f deploy/Dockerfile -t confcrawl .

# Debian's packages are not pinned, so that each build gets Chromium's security fixes.
# hadolint global ignore=DL3008

FROM debian:trixie-slim AS base
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates chromium-headless-shell fonts-liberation libatomic1 python3 tesseract-ocr tini \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY LICENSE NOTICE README.md constraints.txt pyproject.toml ./
COPY keywords keywords
COPY confcrawl confcrawl
RUN python3 -m venv /opt/confcrawl \
    && /opt/confcrawl/bin/pip install --no-cache-dir -c constraints.txt '.[queue]'

FROM base
RUN useradd --uid 10001 --user-group --create-home --home-dir /var/lib/confcrawl confcrawl
COPY --from=build /opt/confcrawl /opt/confcrawl
COPY deploy/hourly /usr/local/bin/hourly
ENV PATH=/opt/confcrawl/bin:$PATH CONFCRAWL_HOME=/var/lib/confcrawl
USER 10001:10001
WORKDIR /var/lib/confcrawl
# tini reaps the processes that Chromium leaves, and passes SIGTERM on.
ENTRYPOINT ["tini", "--"]
CMD ["confcrawl", "--help"]
