ARG BASE_IMAGE="prof-native"
FROM ${BASE_IMAGE}

RUN apt-install heaptrack zstd
