ARG BASE_IMAGE="prof-java"
FROM ${BASE_IMAGE}

ARG ASYNC_PROFILER_VERSION
# The README is there so that the pattern always matches something.
COPY scenarios/_profilers/async-profiler/install scenarios/_binaries/README.md scenarios/_binaries/async-profiler*.tar.gz /opt/install/
RUN /opt/install/install
