ARG BASE_IMAGE="prof-ruby"
FROM ${BASE_IMAGE}

RUN apt-install ruby-prof
