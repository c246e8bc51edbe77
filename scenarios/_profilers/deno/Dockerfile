ARG BASE_IMAGE="prof-root"
ARG DENO_VERSION
FROM ${DENO_VERSION:+stackproof-deno:}${DENO_VERSION} AS runtime

FROM ${BASE_IMAGE}
COPY --from=runtime /usr/local /opt/deno
COPY scenarios/_profilers/deno/deno-as-node /opt/deno/bin/
RUN ln -s deno-as-node /opt/deno/bin/node
ENV PATH=/opt/deno/bin:$PATH DENO_NO_UPDATE_CHECK=1
