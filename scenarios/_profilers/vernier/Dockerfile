ARG BASE_IMAGE="prof-ruby-plain"
FROM ${BASE_IMAGE}

RUN apt-install g++ make

ARG VERNIER_VERSION
ARG VERNIER_VERSION_IS_FIXED
# The README is there so that the pattern always matches something.
COPY scenarios/_profilers/vernier/install scenarios/_binaries/README.md scenarios/_binaries/vernier*.gem /opt/install/
RUN /opt/install/install
