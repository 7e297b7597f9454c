import { checkWorkspace } from '@benchchain/checks';
import { formatFinding } from '@benchchain/schema';
import { Workspace } from '@benchchain/workspace';
import { rules } from './rules.js';

const findings = checkWorkspace(await new Workspace(process.argv[2] ?? '.').model(), { rules });
console.log(findings.map(formatFinding).join('\n') || 'No findings.');
process.exitCode = findings.some(({ severity }) => severity === 'error') ? 1 : 0;
