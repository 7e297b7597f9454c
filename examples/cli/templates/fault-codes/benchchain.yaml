format: 1
name: Controller fault codes
station: lab-1
