name: faulty
description: A controller that takes 650 ms to report undervoltage.
devices:
  model: { driver: sim }
bindings:
  supply_voltage: { device: model }
  clear_faults: { device: model, value: true }
  fault_reported:
    device: model
    when:
      - { point: supply_voltage, below: 9 V, after: 650 ms, value: { code: 4101, state: active } }
      # With `next`, an entry counts only while the one above it is the last that had an effect.
      - { point: supply_voltage, above: 10 V, after: 1 s, next: true, value: { code: 4101, state: healed } }
  fault_memory:
    device: model
    value: []
    when:
      - { point: supply_voltage, below: 9 V, after: 650 ms, value: [{ code: 4101, state: active }] }
      - { point: supply_voltage, above: 10 V, after: 1 s, next: true, value: [{ code: 4101, state: healed }] }
      - { point: clear_faults }
ceilings:
  supply_voltage: { min: 0 V, max: 18 V }
safe_state:
  - { point: supply_voltage, target: 0 }
