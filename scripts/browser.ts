/** Finds a real Chromium for tests, benchmarks and screenshots, and gets one if there is none. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function onPath(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function succeeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], timeout: 600_000 }).status === 0;
}

function fromPlaywright(): string | undefined {
  if (!existsSync(chromium.executablePath())) {
    console.error("No Chromium on PATH; trying Playwright's download.");
    succeeds('npx playwright install chromium --no-shell');
  }
  return [chromium.executablePath()].find(existsSync);
}

function fromDebian(): string | undefined {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return undefined;
  console.error("Installing Debian's chromium package.");
  succeeds('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium');
  return onPath();
}

export function findChromium(): string {
  const setting = process.env.ROUNDSCOPE_CHROMIUM;
  const found = setting || (onPath() ?? fromPlaywright() ?? fromDebian());
  if (found && existsSync(found)) return found;
  console.error(
    setting
      ? `ROUNDSCOPE_CHROMIUM is ${setting}, and there is no such file.`
      : 'No Chromium was found. Install Chrome or Chromium and put it on PATH, or set ROUNDSCOPE_CHROMIUM to its full path.',
  );
  process.exit(1);
}

export function launchOptions(): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: ['--disable-quic', '--disable-background-networking', '--disable-component-update'],
  };
}
