# The server alone. From the root of the checkout: docker build -f deploy/Dockerfile -t ironwake-server .
FROM debian:12-slim AS build
WORKDIR /source
COPY cmake/install-packages cmake/
RUN cmake/install-packages server
COPY . .
RUN cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DIRONWAKE_CLIENT=OFF \
 && cmake --build build --parallel "$(nproc)" \
 && cmake --install build --component server --strip --prefix /staged \
 && deploy/gather-root /staged/bin/ironwake-server /image

FROM scratch
COPY --from=build /image /
USER 10777:10777
# Makes the volume the default state folder.
ENV XDG_STATE_HOME=/var/lib PATH=/usr/bin
VOLUME /var/lib/ironwake-server
EXPOSE 7777/udp
# It leaves the config file unread, so that a slip while editing that does not make the server look ill.
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["ironwake-server", "admin", "--config", "", "health"]
ENTRYPOINT ["ironwake-server"]
CMD ["serve"]
