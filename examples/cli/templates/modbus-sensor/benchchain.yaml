format: 1
name: Modbus pressure sensor
station: lab-1
