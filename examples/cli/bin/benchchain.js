#!/usr/bin/env node
import module from 'node:module';

// From Node 22 on, later starts reuse the compiled code.
module.enableCompileCache?.();
await import('../dist/main.js');
