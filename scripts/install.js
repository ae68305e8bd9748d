/** Installs the dependencies unless they are there and current. It runs before any of them exists. */
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const LEAST_NODE = [20, 19];

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < LEAST_NODE[0] || (major === LEAST_NODE[0] && minor < LEAST_NODE[1])) {
  console.error(`Roundscope needs Node ${LEAST_NODE.join('.')} or later; this is ${process.version}.`);
  process.exit(1);
}

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.error('Installing dependencies…');
  execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund', { stdio: 'inherit' });
}
