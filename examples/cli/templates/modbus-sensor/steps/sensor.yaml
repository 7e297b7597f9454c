- kind: action
  sentence: a pressure of {pressure} is applied
  does: { type: set, point: reference_pressure, target: "{pressure}" }

- kind: action
  sentence: the pressure settles for {time}
  does: { type: wait, for: "{time}" }

- kind: action
  sentence: the filter length is set to {length}
  does: { type: set, point: filter_length, target: "{length}" }

- kind: check
  sentence: the filter length reads back as {length}
  does: { type: read, point: filter_length, expect: "{length}" }

- kind: check
  sentence: the sensor is calibrated at {reference} with a correction of at most {most}
  does: { type: blocks, file: calibrate, with: { reference: "{reference}", most: "{most}" } }

- kind: check
  sentence: the sensor reads {pressure} within {tolerance}
  does: { type: read, point: pressure, nominal: "{pressure}", tolerance: "{tolerance}" }
