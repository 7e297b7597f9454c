format: 1
name: Heater
drivers: [dist/datagram.mjs]
