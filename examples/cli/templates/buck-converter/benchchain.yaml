format: 1
name: Buck converter, 12 V to 3.3 V at 3 A
station: lab-1
