- name: input_voltage
  description: Voltage at the converter's input terminals.
  access: set_and_read
  type: number
  unit: V

- name: input_current
  access: read
  type: number
  unit: A

- name: load_current
  description: Current that the electronic load draws.
  access: set_and_read
  type: number
  unit: A

- name: output_voltage
  description: Measured at the output capacitor.
  access: read
  type: number
  unit: V

- name: power_good
  access: read
  type: boolean
