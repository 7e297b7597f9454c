- name: FaultReport
  fields:
    code: { type: integer }
    state: { type: integer, values: { healed: 0, active: 1 } }
