- kind: action
  sentence: the heater is set to {temperature}
  does: { type: set, point: setpoint, target: "{temperature}" }

- kind: check
  sentence: the heater aims for {temperature}
  does: { type: read, point: setpoint, expect: "{temperature}" }
