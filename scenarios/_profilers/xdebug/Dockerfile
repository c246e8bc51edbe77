ARG BASE_IMAGE="prof-php"
FROM ${BASE_IMAGE}

# Loaded by `run`, so that the runs without it show its whole cost.
RUN apt-install php-xdebug && phpdismod xdebug
