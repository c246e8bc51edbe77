ARG BASE_IMAGE="prof-perl"
FROM ${BASE_IMAGE}

RUN apt-install libdevel-nytprof-perl
