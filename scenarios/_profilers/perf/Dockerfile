# For the variant `container`. The other cells run the host's perf.
ARG BASE_IMAGE="prof-native"
FROM ${BASE_IMAGE}

RUN apt-install linux-perf
