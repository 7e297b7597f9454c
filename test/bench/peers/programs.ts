import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { needProgram, skipForLack } from '../../support/programs.js';
import { scratch } from '../../support/workspaces.js';

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** Starts a program that ends with the test. Resolves once it has printed `ready`. */
async function launch(program, args, ready) {
  const child = spawn(program, args);
  const exited = once(child, 'exit');
  const stop = () => child.kill('SIGKILL') && exited;
  onTestFinished(stop);
  let output = '';
  await new Promise((resolve, reject) => {
    const hear = (text) => {
      output += text;
      if (ready.test(output)) resolve();
    };
    child.stdout.on('data', hear);
    child.stderr.on('data', hear);
    exited.then(() => reject(new Error(`${program} ended: ${output}`)));
  });
  return { child, stop, output };
}

/** A port on which nothing listens. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Two serial ports joined by a cable. */
export async function ptyPair(context) {
  const folder = scratch();
  const [near, far] = [join(folder, 'near'), join(folder, 'far')];
  const ends = [near, far].map((path) => `pty,raw,echo=0,link=${path}`);
  const { stop } = await launch(needProgram(context, 'socat'), ['-d', '-d', ...ends], /starting data transfer/);
  return { near, far, stop };
}

/** A serial port whose other end is a socket, on which `serve` plays the device. */
export async function ptyTo(context, port) {
  const path = join(scratch(), 'port');
  const args = ['-d', '-d', `pty,raw,echo=0,link=${path}`, `tcp:127.0.0.1:${port},nodelay`];
  const { stop } = await launch(needProgram(context, 'socat'), args, /starting data transfer/);
  return { path, stop };
}

const PYTHON = '/usr/bin/python3';
let hasPymodbus = null;

/** pymodbus as a server, on a serial port or else on a socket. */
export async function pymodbus(context, serialPath) {
  const probe =
    'import importlib.util as u, sys; sys.exit(not (u.find_spec("pymodbus") and u.find_spec("serial_asyncio")))';
  hasPymodbus ??= existsSync(PYTHON) && spawnSync(PYTHON, ['-c', probe]).status === 0;
  if (!hasPymodbus) skipForLack(context, 'python3-pymodbus is not installed');
  const port = serialPath ? undefined : await freePort();
  const { stop } = await launch(
    PYTHON,
    [join(import.meta.dirname, 'modbus_server.py'), serialPath ?? String(port)],
    /ready/,
  );
  return { tcp: `127.0.0.1:${port}`, stop };
}

export async function mosquitto(context, password) {
  const [folder, port] = [scratch(), await freePort()];
  const passwords = join(folder, 'passwords');
  if (password) spawnSync(needProgram(context, 'mosquitto_passwd'), ['-c', '-b', passwords, 'station', password]);
  const access = password ? `password_file ${passwords}` : 'allow_anonymous true';
  const settings = `listener ${port} 127.0.0.1\n${access}\nset_tcp_nodelay true\nuser root\n`;
  writeFileSync(join(folder, 'mosquitto.conf'), settings);
  const { stop } = await launch(needProgram(context, 'mosquitto'), ['-c', join(folder, 'mosquitto.conf')], /running/);
  return { url: `mqtt://127.0.0.1:${port}`, stop };
}
