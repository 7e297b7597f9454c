name: Calibration
description: Finds the zero correction, writes it, reads it back, and checks the sensor over its range.

after_procedure:
  - action: a pressure of 0 kPa is applied

cases:
  - name: Calibrate
    steps:
      - check: the sensor is calibrated at 100 kPa with a correction of at most 3 kPa

  - name: Accuracy after calibration
    steps:
      - action: a pressure of <pressure> is applied
      - action: the pressure settles for 200 ms
      - check: the sensor reads <pressure> within 0.5 kPa
    variants:
      - { pressure: 20 kPa }
      - { pressure: 100 kPa }
      - { pressure: 250 kPa }

  - name: A setting is kept
    steps:
      - action: the filter length is set to 8
      - check: the filter length reads back as 8
