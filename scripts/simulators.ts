/** Makes sure of the compilers and simulators that `npm run test:tools` needs, and installs them where it can. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Each program has the name of its Debian package. */
const VERSION_FLAGS = { gcc: '--version', python3: '--version', iverilog: '-V', ghdl: '--version' };

function missingTools(): string[] {
  return Object.entries(VERSION_FLAGS).flatMap(([tool, flag]) =>
    spawnSync(tool, [flag]).status === 0 ? [] : [tool],
  );
}

function installFromDebian(packages: string): void {
  console.error(`Installing Debian's ${packages}.`);
  const apt = 'apt-get -qq -o DPkg::Lock::Timeout=300';
  spawnSync(`${apt} update && ${apt} install -y --no-install-recommends ${packages}`, {
    shell: true,
    stdio: ['ignore', 'ignore', 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    timeout: 600_000,
  });
}

let missing = missingTools();
if (missing.length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  installFromDebian(missing.join(' '));
  missing = missingTools();
}
if (missing.length > 0) {
  console.error(
    `These tests need ${missing.join(', ')} on PATH. On Debian: apt-get install ${missing.join(' ')}`,
  );
  process.exit(1);
}
