ARG BASE_IMAGE="prof-ruby-plain"
ARG RBSPY_VERSION
FROM ${RBSPY_VERSION:+stackproof-rbspy:}${RBSPY_VERSION} AS release

FROM ${BASE_IMAGE}
COPY --from=release /usr/local /opt/rbspy
ENV PATH=$PATH:/opt/rbspy/bin
