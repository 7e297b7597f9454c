name: faulty
description: A converter whose overcurrent protection trips too late.
devices:
  model: { driver: sim, seed: 1 }
bindings:
  input_voltage: { device: model, initial: 0 }
  load_current: { device: model, initial: 0 }
  input_current: { device: model, follows: load_current, gain: 0.3, offset: 10 mA, noise: 0.2 mA }
  output_voltage:
    device: model
    follows: load_current
    gain: -0.012
    offset: 3.31 V
    noise: 1 mV
    when:
      - { point: load_current, above: 4.7 A, after: 2 ms, value: 0.05 V }
      # Without a value, the row gives its usual one again.
      - { point: load_current, below: 1 A, after: 15 ms }
  power_good:
    device: model
    value: true
    when:
      - { point: load_current, above: 4.7 A, after: 2 ms, value: false }
      - { point: load_current, below: 1 A, after: 20 ms }
ceilings:
  input_voltage: { min: 0 V, max: 18 V }
  load_current: { min: 0 A, max: 5 A }
safe_state:
  - { point: load_current, target: 0 }
  - { point: input_voltage, target: 0 }
