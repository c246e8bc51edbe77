ARG BASE_IMAGE="prof-java"
FROM ${BASE_IMAGE}

ARG ASYNC_PROFILER_VERSION
ARG ASYNC_PROFILER_VERSION_IS_FIXED
ARG ASYNC_PROFILER_SHA256
COPY scenarios/_base_images/download /opt/install/
# The README is there so that the pattern always matches something.
COPY scenarios/_profilers/async-profiler/install scenarios/_binaries/README.md scenarios/_binaries/async-profiler*.tar.gz /opt/install/
RUN /opt/install/install
