// inkpond as a desktop starts it: with no arguments and no terminal. Scripts stand in for the desktop's programs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BINARY, until } from './server.js';

export class Desktop {
  #runs = [];
  #callsTaken = 0;

  /** `programs` gives the last line of each script on the PATH, which holds nothing else. */
  static async create(t, programs = { 'xdg-open': '', zenity: '' }) {
    const desktop = new Desktop();
    const home = (desktop.home = await mkdtemp(join(tmpdir(), 'inkpond-test-')));
    desktop.data = join(home, '.local/share/inkpond');
    await mkdir(join(home, 'bin'));
    await writeFile(join(home, 'calls'), '');
    for (const [name, script] of Object.entries(programs)) {
      const text = `#!/bin/sh\n${script}\nstatus=$?\necho "${name} $*" >>"$HOME/calls"\nexit $status\n`;
      await writeFile(join(home, 'bin', name), text, { mode: 0o755 });
    }
    t.after(async () => {
      for (const { child } of desktop.#runs) child.kill('SIGKILL');
      await Promise.all(desktop.#runs.map(({ ended }) => ended));
      await rm(home, { recursive: true });
    });
    return desktop;
  }

  /** A double click. `ended` resolves to `{ status, output }`. A variable that is undefined is left out. */
  launch(env = {}, flags = []) {
    const defaults = { DISPLAY: ':0', INKPOND_PORT: '0', INKPOND_BACKEND: 'cpu', INKPOND_THREADS: '1' };
    const child = spawn(BINARY, flags, {
      cwd: '/',
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { HOME: this.home, PATH: join(this.home, 'bin'), ...defaults, ...env },
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const run = { child, ended: once(child, 'close').then(([status]) => ({ status, output })) };
    this.#runs.push(run);
    return run;
  }

  /** The next run of a desktop's program, as its command line. */
  async nextCall() {
    const index = this.#callsTaken++;
    return until(async () => (await readFile(join(this.home, 'calls'), 'utf8')).split('\n')[index]);
  }

  /** The next URL that a browser is given. */
  async nextUrl() {
    return new URL((await this.nextCall()).split(' ').at(-1));
  }
}
