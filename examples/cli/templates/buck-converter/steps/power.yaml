- kind: setup
  sentence: the converter is supplied with {voltage}
  does: { type: set, point: input_voltage, target: "{voltage}" }

- kind: setup
  sentence: the output is unloaded
  does: { type: set, point: load_current, target: 0 }

- kind: action
  sentence: the load draws {current}
  does: { type: set, point: load_current, target: "{current}" }

- kind: action
  sentence: the supply is turned off
  does: { type: set, point: input_voltage, target: 0 }

- kind: action
  sentence: the output settles for {time}
  does: { type: wait, for: "{time}" }

- kind: check
  sentence: the output is {nominal} within {tolerance}
  does: { type: read, point: output_voltage, nominal: "{nominal}", tolerance: "{tolerance}" }

- kind: check
  sentence: power good is signalled within {time}
  does: { type: read, point: power_good, expect: true, within: "{time}", every: 5 ms }

- kind: check
  sentence: the efficiency is at least {least}
  does: { type: blocks, file: efficiency, with: { least: "{least}" } }

- kind: check
  sentence: the overcurrent protection trips between {low} and {high}
  does: { type: blocks, file: overcurrent-trip, with: { low: "{low}", high: "{high}" } }
