- kind: setup
  sentence: the controller is supplied with {voltage}
  does: { type: set, point: supply_voltage, target: "{voltage}" }

- kind: setup
  sentence: the fault memory starts empty
  does: { type: request, point: clear_faults, expect: true }

- kind: action
  sentence: the supply changes to {voltage}
  does: { type: set, point: supply_voltage, target: "{voltage}" }

- kind: action
  sentence: the fault memory is cleared
  does: { type: request, point: clear_faults, expect: true }

- kind: action
  sentence: "{time} pass"
  does: { type: wait, for: "{time}" }

- kind: check
  sentence: code {code} is reported as {state} within {time}
  does:
    type: collect
    point: fault_reported
    for: "{time}"
    contains: { code: "{code}", state: "{state}" }

- kind: check
  sentence: no fault is reported for {time}
  does: { type: collect, point: fault_reported, for: "{time}", count: 0 }

- kind: check
  sentence: the fault memory holds code {code} as {state}
  does:
    type: read
    point: fault_memory
    contains: { code: "{code}", state: "{state}" }

- kind: check
  sentence: the fault memory is empty
  does: { type: read, point: fault_memory, count: 0 }
