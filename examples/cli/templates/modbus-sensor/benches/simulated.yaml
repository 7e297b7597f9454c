name: simulated
description: A sensor that reads 1.5 kPa high until it is calibrated.
devices:
  model: { driver: sim, seed: 1 }
bindings:
  reference_pressure: { device: model, initial: 0 }
  pressure:
    device: model
    follows: reference_pressure
    gain: 1.001
    offset: 1.4 kPa
    plus: { zero_correction: 1 }
    noise: 0.02 kPa
  zero_correction: { device: model, initial: 0 }
  filter_length: { device: model, initial: 4 }
ceilings:
  reference_pressure: { min: 0 kPa, max: 300 kPa }
  zero_correction: { min: -10 kPa, max: 10 kPa }
safe_state:
  - { point: reference_pressure, target: 0 }
