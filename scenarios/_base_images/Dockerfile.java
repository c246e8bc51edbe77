# A JDK, whose profiler is its own Flight Recorder. Without JDK_VERSION, it is Debian's.
ARG BASE_IMAGE="prof-root"
ARG JDK_VERSION
FROM ${JDK_VERSION:+stackproof-java:}${JDK_VERSION:-$BASE_IMAGE} AS runtime

FROM ${BASE_IMAGE}
ARG JDK_VERSION
COPY --from=runtime /opt /opt
RUN [ -n "$JDK_VERSION" ] || apt-install default-jdk-headless
ENV PATH=/opt/java/openjdk/bin:$PATH
