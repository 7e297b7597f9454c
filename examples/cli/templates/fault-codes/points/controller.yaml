- name: supply_voltage
  access: set
  type: number
  unit: V

- name: fault_reported
  description: What the controller announces whenever a fault changes its state.
  access: events
  type: FaultReport

- name: fault_memory
  description: The faults that the controller has stored.
  access: read
  type: FaultReport
  list: true

- name: clear_faults
  description: Asks the controller to empty its fault memory, and gives whether it accepted.
  access: request
  type: boolean
