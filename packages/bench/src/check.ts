// For a host that only checks: this loads no operation and no session.
export { stockDrivers } from './stock-drivers.js';
export { driverRule } from './wiring/findings.js';
