import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Tests must not touch the device locks of the machine they run on, nor each other's.
const devices = mkdtempSync(join(tmpdir(), 'benchchain-devices-'));
process.env.BENCHCHAIN_DEVICES = devices;
afterAll(() => rmSync(devices, { recursive: true, force: true }));
