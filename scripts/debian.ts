/** Installing what the tests need, where that can be done unasked. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Does nothing except as root on Debian. The caller looks again for what it needs. */
export function installFromDebian(packages: readonly string[], ...flags: string[]): void {
  if (packages.length === 0 || process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  console.error(`Installing Debian's ${packages.join(' ')}.`);
  const apt = 'apt-get -qq -o DPkg::Lock::Timeout=300';
  spawnSync(`${apt} update && ${apt} install -y ${[...flags, ...packages].join(' ')}`, {
    shell: true,
    stdio: ['ignore', 'ignore', 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    timeout: 600_000,
  });
}
