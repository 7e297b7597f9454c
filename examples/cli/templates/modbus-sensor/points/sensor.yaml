# On a real bench these are rows of a `modbus` device, such as
#   pressure: { device: sensor, register: 30001, type: float32, word_order: high_first }
#   zero_correction: { device: sensor, register: 40011, type: int16, scale: 0.01, round: true }
#   filter_length: { device: sensor, register: 40012, type: uint16 }
- name: reference_pressure
  description: What the pressure controller applies.
  access: set
  type: number
  unit: kPa

- name: pressure
  description: What the sensor reports, with its correction added.
  access: read
  type: number
  unit: kPa

- name: zero_correction
  description: Kept in the sensor, and added to each of its readings.
  access: set_and_read
  type: number
  unit: kPa

- name: filter_length
  description: Samples that the sensor averages.
  access: set_and_read
  type: integer
