name: Heater
cases:
  - name: The set point is kept
    steps:
      - action: the heater is set to 42.5 °C
      - check: the heater aims for 42.5 °C
