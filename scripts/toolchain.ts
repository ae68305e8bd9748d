/** Finds the pinned C tools: on PATH if the version matches, else installed through micromamba. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const EMSCRIPTEN_VERSION = '4.0.9';
export const CLANG_VERSION = '21.1.8';

const VERSIONS = { emcc: EMSCRIPTEN_VERSION, 'clang-format': CLANG_VERSION, 'clang-tidy': CLANG_VERSION };
const PACKAGES = [
  `emscripten=${EMSCRIPTEN_VERSION}`,
  `clang=${CLANG_VERSION}`,
  `clang-tools=${CLANG_VERSION}`,
];
const PREFIX =
  process.env.ROUNDSCOPE_TOOLCHAIN ??
  join(homedir(), '.cache', 'roundscope', `emscripten-${EMSCRIPTEN_VERSION}`);

type Tool = keyof typeof VERSIONS;

function versionText(command: string): string | undefined {
  const { status, stdout } = spawnSync(command, ['--version'], { encoding: 'utf8' });
  return status === 0 ? stdout : undefined;
}

/** Returns a function that runs the tool and throws if it fails. */
export function pinnedTool(tool: Tool): (args: readonly string[], cwd?: string) => void {
  if (versionText(tool)?.includes(` ${VERSIONS[tool]}`)) {
    return (args, cwd) => execFileSync(tool, args, { cwd, stdio: 'inherit' });
  }
  if (!versionText('micromamba')) {
    console.error(`This needs ${tool} ${VERSIONS[tool]} on PATH, or micromamba to install it.`);
    process.exit(1);
  }
  if (!existsSync(join(PREFIX, 'bin', tool))) {
    console.error(`Installing ${PACKAGES.join(', ')} into ${PREFIX} (about 2 GB).`);
    execFileSync('micromamba', ['create', '-qy', '-p', PREFIX, '-c', 'conda-forge', ...PACKAGES], {
      stdio: 'inherit',
    });
  }
  return (args, cwd) =>
    execFileSync('micromamba', ['run', '-p', PREFIX, tool, ...args], { cwd, stdio: 'inherit' });
}
