export * from './driver.js';
export * from './drivers/sim.js';
export * from './provider.js';
