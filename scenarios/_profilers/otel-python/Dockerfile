ARG BASE_IMAGE="prof-otel-python"
FROM ${BASE_IMAGE}
