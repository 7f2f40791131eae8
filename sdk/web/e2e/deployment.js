import { createCipheriv, randomBytes } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BitWriter, utf8 } from '../src/wire/bits.js';
import { Child, THRONG, WEB, freePort } from './product.js';
import { until } from './until.js';

const WORLD = 'failover';
const TOKEN_SECONDS = 600;

/** An engine and its gateways, each a process of its own, with all their files in one folder. */
export class Deployment {
  /** @type {{address: string, url: string, process: import('node:child_process').ChildProcess}[]} */
  gateways = [];
  #key = randomBytes(32);
  #children = [];
  #folder;

  /** It stops when the test ends. @param {import('node:test').TestContext} test @param {number} gateways @param {...string} flags the engine's */
  static async start(test, gateways, ...flags) {
    const deployment = new Deployment(await mkdtemp(join(tmpdir(), 'throng-e2e-')));
    test.after(() => deployment.#stop());
    await deployment.#start(gateways, flags);
    return deployment;
  }

  constructor(folder) {
    this.#folder = folder;
  }

  /** A token that names every gateway, minted as docs/protocol.md says. @param {string} player */
  token(player) {
    const [version, secret, nonce] = [Uint8Array.of(1), randomBytes(32), randomBytes(12)];
    const expiry = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
    const plain = new BitWriter().bits(expiry, 32).bits(0, 32).bytes(secret).blob(utf8(WORLD)).blob(utf8(player)).blob(utf8(''));
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce).setAAD(version);
    const sealed = Buffer.concat([nonce, cipher.update(plain.finish()), cipher.final(), cipher.getAuthTag()]);
    const token = new BitWriter().bytes(version).varint(this.gateways.length);
    for (const { address } of this.gateways) token.blob(utf8(address));
    return Buffer.from(token.bytes(secret).blob(sealed).finish()).toString('base64url');
  }

  /** Starts an engine that takes the world over, and waits until it has. @param {...string} flags the engine's */
  async handOver(...flags) {
    await this.#run('has taken the world over', 'engine', '--handover', '--world', WORLD, ...flags);
  }

  async #start(gateways, flags) {
    const keyFile = join(this.#folder, 'key');
    await writeFile(keyFile, this.#key.toString('base64'), { mode: 0o600 });
    await this.#run('The engine runs', 'engine', '--world', WORLD, ...flags);
    for (let i = 0; i < gateways; i++) {
      const address = `127.0.0.1:${await freePort()}`;
      // A gateway stops only as its test ends, when its clients have nowhere to move to. A drain would wait for them in vain.
      const waits = ['--warm-up', '0s', '--drain-time', '0s'];
      const process = await this.#run(`listens on ${address}`, 'gateway', '--listen', address, '--key-file', keyFile, '--web-root', WEB, ...waits);
      this.gateways.push({ address, url: `http://${address}`, process });
    }
  }

  async #run(announcement, ...args) {
    const env = { ...process.env, THRONG_JAVA_OPTS: `-Duser.home=${this.#folder}` };
    const child = new Child(THRONG, [...args, '--aeron-dir', join(this.#folder, 'link')], env);
    this.#children.push(child);
    await until(`the ${args[0]} has started`, () => (child.checkAlive(), child.output), (output) => output.includes(announcement));
    return child.process;
  }

  async #stop() {
    for (const child of this.#children.reverse()) await child.stop();
    await rm(this.#folder, { recursive: true, force: true });
  }
}
