ARG BASE_IMAGE="prof-callgrind"
FROM ${BASE_IMAGE}
