ARG BASE_IMAGE="prof-python-plain"
FROM ${BASE_IMAGE}
