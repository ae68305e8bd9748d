import type { BitOrder } from '../bits.ts';
import type { Design } from '../designs/design.ts';
import { DESIGNS } from '../designs/list.ts';
import { SCHEME_WORDS } from '../modes/scheme-words.ts';
import { Circuit } from './circuit.ts';
import { Session, type Scheme, type SchemeSizes } from './scheme.ts';
import { compileWasm, Wasm, type Recipe } from './wasm.ts';

export interface Parameter {
  readonly name: string;
  /** The step that other values alter; absent where the designers themselves allow a choice. */
  readonly alters?: string;
  readonly least: number;
  readonly most: number;
  /** No value may appear twice. */
  readonly distinct: boolean;
  readonly standard: readonly number[];
}

/** What the C side knows of a primitive. */
interface Sizes {
  readonly id: string;
  readonly inputBits: number;
  readonly keyBits: number;
  readonly bitOrder: BitOrder;
  readonly parameters: readonly Parameter[];
}

export interface Primitive extends Sizes, Design {
  /** Those of the parameters that the designers leave open, and those that alter the design. */
  readonly variantParameters: readonly Parameter[];
  readonly alteringParameters: readonly Parameter[];
  circuit(recipe: Omit<Recipe, 'primitiveIndex'>): Circuit;
}

export interface Engine {
  readonly module: WebAssembly.Module;
  readonly primitives: readonly Primitive[];
  readonly schemes: readonly Scheme[];
}

const CIRCUITS_KEPT = 16;

function joinPrimitive(wasm: Wasm, sizes: Sizes, primitiveIndex: number): Primitive {
  const design = DESIGNS.find(({ id }) => id === sizes.id);
  if (!design) throw new Error(`${sizes.id} is missing from the list of designs`);
  const circuits = new Map<string, Circuit>();
  const circuit: Primitive['circuit'] = (recipe) => {
    const key = JSON.stringify(recipe);
    const found = circuits.get(key) ?? new Circuit(wasm, { ...recipe, primitiveIndex }, sizes.inputBits);
    if (circuits.size >= CIRCUITS_KEPT) circuits.clear();
    circuits.set(key, found);
    return found;
  };
  const variantParameters = sizes.parameters.filter(({ alters }) => alters === undefined);
  const alteringParameters = sizes.parameters.filter(({ alters }) => alters !== undefined);
  return { ...design, ...sizes, variantParameters, alteringParameters, circuit };
}

type DescribedScheme = SchemeSizes & { primitive: string; mostMessageBytes?: number };

function joinScheme(
  wasm: Wasm,
  primitives: readonly Primitive[],
  sizes: DescribedScheme,
  index: number,
): Scheme {
  const words = SCHEME_WORDS[sizes.id];
  const primitive = primitives.find(({ id }) => id === sizes.primitive);
  if (!words || !primitive) throw new Error(`${sizes.id} is missing from the list of schemes`);
  return {
    ...sizes,
    ...words,
    index,
    primitive,
    mostMessageBytes: sizes.mostMessageBytes ?? words.mostMessageBytes ?? Infinity,
    mostAdBytes: sizes.kind === 'aead' && sizes.adBlock > 0 ? Infinity : 0,
    unofficial: words.caveat !== undefined,
    open: (recipes, reports) => new Session(wasm, index, recipes, reports),
  };
}

async function start(): Promise<Engine> {
  const module = await compileWasm();
  const wasm = await Wasm.instantiate(module);
  const primitives = (wasm.describe('rs_primitives') as Sizes[]).map((sizes, index) =>
    joinPrimitive(wasm, sizes, index),
  );
  const schemes = (wasm.describe('rs_schemes') as DescribedScheme[]).map((sizes, index) =>
    joinScheme(wasm, primitives, sizes, index),
  );
  return { module, primitives, schemes };
}

let started: Promise<Engine> | undefined;

/** Loads the engine once, and gives every caller the same one. */
export function loadEngine(): Promise<Engine> {
  return (started ??= start());
}
