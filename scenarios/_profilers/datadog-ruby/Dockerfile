ARG BASE_IMAGE="prof-ruby-datadog"
FROM ${BASE_IMAGE}
