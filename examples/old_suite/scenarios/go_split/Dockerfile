ARG BASE_IMAGE="prof-go"
FROM ${BASE_IMAGE}
COPY scenarios/go_split/main.go /app/
RUN go build -o /app/split /app/main.go
CMD ["/app/split"]
