import { plural } from '@benchchain/schema';
import { useQuery } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../../api/client.js';
import { base64Of } from '../../api/files.js';
import type { Fields } from '../../api/operations.js';
import { act } from '../../api/reads.js';
import { binder } from '../../forms/bind.js';
import { Checkbox, Field, Select, TextInput } from '../../forms/inputs.js';
import { MapRows } from '../../forms/rows.js';
import { Button } from '../../ui/button.js';
import { FormDialog } from '../../ui/dialog.js';
import { Failure } from '../../ui/notice.js';
import { Folded } from '../../ui/page.js';
import { announce, announceFailure } from '../../ui/toasts.js';
import { REQUIREMENT_COLUMNS, TEST_COLUMNS } from './columns.js';
import { ImportPreview } from './import-preview.js';

type Operation = 'import_tests' | 'import_requirements';
export type ImportReport = Fields<Operation>;

const KINDS = {
  import_tests: { noun: 'test case', formats: 'Gherkin, CSV or XLSX', roles: TEST_COLUMNS },
  import_requirements: { noun: 'requirement', formats: 'ReqIF, CSV, XLSX or Markdown', roles: REQUIREMENT_COLUMNS },
};

interface Options {
  source?: string;
  sheet?: string;
  procedure?: string;
  prefix?: string;
  decimal_comma?: boolean;
  overwrite?: boolean;
  columns?: Record<string, string>;
}

export function ImportButton({ operation }: { operation: Operation }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} variant="primary" onClick={() => setOpen(true)}>
        Import {KINDS[operation].noun}s
      </Button>
      {open && <ImportDialog operation={operation} onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog({ operation, onClose }: { operation: Operation; onClose(): void }): ReactNode {
  const { noun, formats, roles } = KINDS[operation];
  const [file, setFile] = useState<{ file_name: string; base64: string; chosen: number }>();
  const [options, setOptions] = useState<Options>({});
  const bind = binder({ value: options, onChange: setOptions });
  const args = {
    ...options,
    columns: options.columns as Record<string, 'id'>,
    file_name: file?.file_name,
    base64: file?.base64,
    limit: 1000,
  };
  const preview = useQuery({
    queryKey: ['preview', file?.chosen, options],
    queryFn: () => call(operation, { ...args, preview: true }),
    enabled: file !== undefined,
    placeholderData: (last) => last,
  });
  const choose = (chosen: File | undefined): void => {
    setFile(undefined);
    if (chosen)
      base64Of(chosen).then(
        (base64) => setFile({ file_name: chosen.name, base64, chosen: Date.now() }),
        announceFailure,
      );
  };
  const report = file && !preview.error ? preview.data : undefined;
  const unknown = report?.unknown_columns ?? [];
  return (
    <FormDialog
      wide
      title={`Import ${noun}s`}
      submit={report ? `Import ${plural(report.imported, noun)}` : 'Import'}
      disabled={!report?.imported || preview.isFetching}
      onClose={onClose}
      onSubmit={async () => {
        const { created, updated, unchanged } = await act(operation, args);
        announce(`Imported: ${created} new, ${updated} updated, ${unchanged} unchanged.`);
      }}
    >
      <Field label="File" hint={`${formats}. You see what it would bring in before anything is written.`}>
        <input type="file" onChange={(event) => choose(event.target.files?.[0])} />
      </Field>
      {file && (
        <Folded title="Options" hint={unknown.length > 0 && `Columns that were not recognised: ${unknown.join(', ')}`}>
          <div className="fields">
            <Field label="Source">
              <TextInput placeholder={report?.source} {...bind('source')} />
            </Field>
            <Field label="Sheet">
              <TextInput {...bind('sheet')} />
            </Field>
            {operation === 'import_tests' ? (
              <Field label="Into the procedure">
                <TextInput {...bind('procedure')} />
              </Field>
            ) : (
              <Field label="Put before each id">
                <TextInput {...bind('prefix')} />
              </Field>
            )}
          </div>
          {operation === 'import_tests' && (
            <Checkbox label="A comma is a decimal point: 3,3 means 3.3" {...bind('decimal_comma')} />
          )}
          {operation === 'import_tests' && (
            <Checkbox label="Overwrite cases that were edited here" {...bind('overwrite')} />
          )}
          <div className="panel">
            <MapRows<string>
              noun="column"
              keyTitle="Column"
              suggestions={unknown}
              {...bind('columns')}
              blank="ignore"
              columns={[
                {
                  title: 'Holds',
                  input: (row, label) => <Select aria-label={label} options={Object.entries<string>(roles)} {...row} />,
                },
              ]}
            />
          </div>
        </Folded>
      )}
      {file && <Failure error={preview.error} />}
      {preview.isFetching && !report && <p className="muted">Reading the file…</p>}
      {report && <ImportPreview report={report} />}
    </FormDialog>
  );
}
