import { driverRule, stockDrivers } from '@benchchain/bench/check';
import { checkProcedure, checkWorkspace } from '@benchchain/checks';
import { formatFinding, plural } from '@benchchain/schema';
import { openWorkspace } from '../open-workspace.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { rulesFor } from '../rules.js';
import { optimiseEarly } from '../short-lived.js';

export async function check(procedure: string | undefined, options: GlobalOptions): Promise<void> {
  optimiseEarly();
  const workspace = await openWorkspace(options);
  const model = await workspace.model();
  const rules = rulesFor(workspace);
  const findings =
    procedure === undefined
      ? checkWorkspace(model, { rules: [...rules, await driverRule(stockDrivers(workspace.root), model)] })
      : await asUsage(() => checkProcedure(model, procedure, { rules }));
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const warnings = findings.length - errors;
  const verdict =
    findings.length === 0 ? 'No findings.' : `${plural(errors, 'error')}, ${plural(warnings, 'warning')}.`;
  // A tool that shows only `message`, such as a CI annotation, still tells what to write instead.
  const whole = findings.map((finding) => ({ ...finding, message: `${finding.message} ${finding.fix}` }));
  print(options, { errors, warnings, findings: whole }, () => [...findings.map(formatFinding), verdict].join('\n'));
  process.exitCode = errors > 0 ? EXIT.notPassed : EXIT.ok;
}
