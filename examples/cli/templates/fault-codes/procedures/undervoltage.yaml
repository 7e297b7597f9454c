name: Undervoltage
description: Below 9 V the controller sets code 4101.

before_each:
  - setup: the controller is supplied with 13.5 V
  - setup: the fault memory starts empty
after_procedure:
  - action: the supply changes to 0 V

cases:
  - name: The supply range raises no fault
    steps:
      - action: the supply changes to <voltage>
      - check: no fault is reported for 1 s
      - check: the fault memory is empty
    variants:
      - { voltage: 9.5 V }
      - { voltage: 16 V }

  - name: A short dip is ignored
    steps:
      - action: the supply changes to 8 V
      - action: 50 ms pass
      - action: the supply changes to 13.5 V
      - check: no fault is reported for 1 s

  - name: Undervoltage is reported, healed and cleared
    steps:
      - action: the supply changes to 8 V
      - check: code 4101 is reported as active within 500 ms
      - check: the fault memory holds code 4101 as active
      - action: the supply changes to 12 V
      - check: code 4101 is reported as healed within 2 s
      - check: the fault memory holds code 4101 as healed
      - action: the fault memory is cleared
      - check: the fault memory is empty
