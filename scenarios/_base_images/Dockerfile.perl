# Perl, with no profiler.
ARG BASE_IMAGE="prof-root"
FROM ${BASE_IMAGE}

RUN apt-install perl
