# INKPOND_PUBLIC_URL=http://192.168.1.20:8080/ docker compose -f deploy/compose.yaml up
services:
  inkpond:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports: ['8080:8080']
    environment:
      INKPOND_PUBLIC_URL: ${INKPOND_PUBLIC_URL:?give the address of this computer, such as http://192.168.1.20:8080/}
      # Behind a proxy on this computer, set it to the gateway of the container's network, and publish
      # the port as '127.0.0.1:8080:8080'. Otherwise leave it unset.
      INKPOND_PROXY:
    volumes: ['rooms:/data']
    restart: unless-stopped
    stop_grace_period: 1m
    # For an NVIDIA GPU, with the NVIDIA Container Toolkit installed:
    # deploy:
    #   resources:
    #     reservations:
    #       devices: [{ driver: nvidia, count: 1, capabilities: [gpu, graphics, utility] }]

volumes:
  rooms:
