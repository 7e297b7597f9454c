name: Converter
description: Regulation, efficiency and protection at the nominal input.

before_each:
  - setup: the output is unloaded
  - setup: the converter is supplied with 12 V
after_procedure:
  - action: the load draws 0 A
  - action: the supply is turned off

cases:
  - name: Load sweep
    tags: [production]
    steps:
      - action: the load draws <load>
      - action: the output settles for 20 ms
      - check: the output is 3.3 V within <tolerance>
    variants:
      - { load: 0 A, tolerance: 1% }
      - { load: 500 mA, tolerance: 1% }
      - { load: 1 A, tolerance: 1% }
      - { load: 2 A, tolerance: 2% }
      - { load: 3 A, tolerance: 2% }

  - name: Efficiency
    steps:
      - action: the load draws <load>
      - action: the output settles for 20 ms
      - check: the efficiency is at least <least>
    variants:
      - { load: 500 mA, least: 82% }
      - { load: 3 A, least: 88% }

  - name: Overcurrent trip
    tags: [production]
    steps:
      - check: the overcurrent protection trips between 3.6 A and 4.4 A
      - check: power good is signalled within 100 ms
