// Loaded into each measured process, ours and the peer's alike.
process.on('exit', () => require('node:fs').writeSync(2, `\npeak-kib=${process.resourceUsage().maxRSS}\n`));
