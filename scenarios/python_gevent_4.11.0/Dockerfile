ARG BASE_IMAGE="prof-python-web"
FROM ${BASE_IMAGE}
