import { quote, type Value } from '@benchchain/schema';
import type { Channel, Connection, DriverCall, Sample } from '../../driver.js';
import { readNumbers } from '../../values/binary.js';
import { unquote } from '../../values/decode.js';
import { needed } from '../../values/needs.js';
import { fill, inCommand } from '../../values/template.js';
import { Exchange, type Reply } from './exchange.js';
import { isQuery, type ScpiDevice, type ScpiRow } from './schema.js';

const LONGEST_QUEUE = 64;
const NO_ERROR = /^([+-]?0+\s*(,.*)?|"?no errors?"?)$/i;
const RADIX: Record<string, string> = { H: '0x', Q: '0o', B: '0b' };
const NO_VALUES = {};

export class Instrument implements Connection<ScpiRow> {
  readonly #exchange: Exchange;
  /** Whether the error queue may hold entries that the next write is not to blame for. */
  #queueUnknown = true;

  constructor(private readonly device: ScpiDevice) {
    this.#exchange = new Exchange(device);
  }

  get identity(): string | undefined {
    return this.#exchange.identity;
  }

  get lost(): Error | undefined {
    return this.#exchange.line.lost;
  }

  /** An instrument need not know the identity query, but it has to answer something. */
  async open(call: DriverCall): Promise<void> {
    const { identity_query, error_query } = this.device;
    const exchange = this.#exchange;
    await exchange.line.open(call);
    if (!identity_query) return;
    const reply = await exchange.query(identity_query, call, call.timeoutMs);
    exchange.identity = reply?.toString() || undefined;
    if (reply !== undefined) return;
    await exchange.giveUp(call);
    const entry =
      error_query && (await exchange.query(error_query, call, call.timeoutMs, (line) => /^[+-]?\d/.test(String(line))));
    if (entry) return;
    throw new Error(
      `No answer to ${identity_query} within ${call.timeoutMs} ms. If it has no such query, write identity_query: none.`,
    );
  }

  read(channel: Channel<ScpiRow>, call: DriverCall): Promise<Sample> {
    return this.request(channel, NO_VALUES, call);
  }

  async request(
    { point, row }: Channel<ScpiRow>,
    parameters: Record<string, Value>,
    call: DriverCall,
  ): Promise<Sample> {
    const query = fill(needed(row.query, 'query'), parameters, inCommand);
    this.#queueUnknown = true;
    const reply = (await this.#exchange.query(query, call)) as Reply;
    if (typeof reply !== 'string') return blockSample(reply, row);
    if (row.block) return { raw: reply };
    if (point.type.type === 'text') return { value: unquote(reply), raw: reply };
    const radix = reply[0] === '#' ? RADIX[reply[1]?.toUpperCase() ?? ''] : undefined;
    return { value: radix ? Number(radix + reply.slice(2)) : reply, raw: reply };
  }

  async set({ row }: Channel<ScpiRow>, value: Value, call: DriverCall): Promise<void> {
    await this.command(fill(needed(row.write, 'write'), { value }, inCommand), call);
  }

  async command(text: string, call: DriverCall): Promise<void> {
    // The command may be the one that turns an output off, so it goes out even where it cannot be confirmed.
    const doubt =
      this.#queueUnknown &&
      (await this.#errors(call).then(
        () => undefined,
        (error: Error) => error,
      ));
    this.#queueUnknown = true;
    if (isQuery(text)) await this.#exchange.query(text, call);
    else await this.#exchange.write(text, call);
    if (doubt) throw new Error(`${quote(text)} was sent, but not confirmed. ${doubt.message}`);
    const errors = await this.#errors(call);
    this.#queueUnknown = false;
    if (errors.length > 0) throw new Error(`After ${quote(text)} it reported ${errors.slice(0, 3).join('; ')}.`);
  }

  close(): Promise<void> {
    return this.#exchange.line.close();
  }

  /** Empties the error queue. */
  async #errors(call: DriverCall): Promise<string[]> {
    const { error_query } = this.device;
    const errors: string[] = [];
    while (error_query && errors.length < LONGEST_QUEUE) {
      // Simple devices acknowledge each write with OK.
      const entry = await this.#exchange.query(
        error_query,
        call,
        call.timeoutMs,
        (line) => !/^(ok)?$/i.test(String(line)),
      );
      if (entry === undefined) {
        throw new Error(
          `No answer to ${error_query} within ${call.timeoutMs} ms. If it has no error queue, write error_query: none.`,
        );
      }
      if (NO_ERROR.test(String(entry))) break;
      errors.push(String(entry));
    }
    return errors;
  }
}

function blockSample(bytes: Buffer, { block, byte_order }: ScpiRow): Sample {
  const raw = `a block of ${bytes.length} bytes`;
  if (!block) throw new Error(`It sent ${raw}. Say what is in it with the row's key block.`);
  return { value: block === 'text' ? bytes.toString() : readNumbers(bytes, block, byte_order === 'little'), raw };
}
