ARG BASE_IMAGE="prof-go"
FROM ${BASE_IMAGE}

ARG FGPROF_VERSION
ARG FGPROF_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_profilers/fgprof/install scenarios/_binaries/README.md scenarios/_binaries/fgprof*.tar.gz /opt/install/
RUN /opt/install/install
