ARG BUILDER=docker.io/library/rust:1.95-slim-bookworm
ARG RUNTIME=docker.io/library/node:22-bookworm-slim

FROM ${BUILDER} AS build
RUN apt-get update \
 && apt-get install -y --no-install-recommends gcc libc6-dev libssl-dev pkg-config
WORKDIR /source
COPY Cargo.toml Cargo.lock build.rs ./
COPY locales locales
COPY src src
COPY examples/workflows/pull-request.yml examples/workflows/
# What `init` writes into workflows.
ARG DESIGN_LOOP_REPOSITORY=OWNER/design-loop
RUN cargo install --locked --path . --root /built --target-dir /target && rm -rf /target

FROM ${RUNTIME} AS axe
COPY scripts/fetch-axe /source/scripts/
COPY src/observe/axe.rs /source/src/observe/
RUN /source/scripts/fetch-axe /axe

FROM ${RUNTIME}
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell \
      fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core git libssl3 python3 python3-venv tini \
 && rm -rf /var/lib/apt/lists/*
RUN npm install --global --ignore-scripts lighthouse@12.8.2 && npm cache clean --force
COPY --from=axe /axe/ /opt/design-loop/
COPY --from=build /built/bin/design-loop /opt/design-loop/
RUN ln -s /opt/design-loop/design-loop /usr/local/bin/design-loop

# Lets a run install the Debian packages that a project needs, such as Jekyll.
ENV DESIGN_LOOP_IMAGE=1

# No USER: the runner requires root, and design-loop itself demotes the pull request's code.
# Exec form, because a shell would drop the inputs whose names have hyphens.
ENTRYPOINT ["/usr/bin/tini", "-s", "--", "/opt/design-loop/design-loop"]
CMD ["action"]
