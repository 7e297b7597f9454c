name: lab
devices:
  heater: { driver: datagram, host: 127.0.0.1, port: 15020 }
bindings:
  # The controller counts in tenths of a degree.
  setpoint: { device: heater, name: setpoint, scale: 0.1 }
ceilings:
  setpoint: { max: 80 °C }
safe_state:
  - { point: setpoint, target: 0 }
