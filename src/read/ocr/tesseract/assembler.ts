/** The few WebAssembly instructions that the kernels use, as functions that nest like its text format. */

export type Code = number[];

export interface Routine {
  name: string;
  /** All are 32-bit integers. They are the first locals, and `integers` more and then `vectors` follow. */
  parameters: number;
  integers: number;
  vectors: number;
  body: Code[];
}

const [I32, V128] = [0x7f, 0x7b];
const END = 0x0b;

/** LEB128 of a number that is not negative. The last byte's sign bit stays clear, so it serves as signed too. */
function leb(value: number): Code {
  return value < 64 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)];
}

const simd = (opcode: number): Code => (opcode < 128 ? [0xfd, opcode] : [0xfd, ...leb(opcode)]);
const binary =
  (opcode: Code) =>
  (a: Code, b: Code): Code => [...a, ...b, ...opcode];
const loader =
  (opcode: number) =>
  (address: Code, offset = 0): Code => [...address, ...simd(opcode), 0, ...leb(offset)];

export const get = (local: number): Code => [0x20, ...leb(local)];
export const set = (local: number, value: Code): Code => [...value, 0x21, ...leb(local)];

export const i32 = {
  of: (value: number): Code => [0x41, ...leb(value)],
  add: binary([0x6a]),
  mul: binary([0x6c]),
};

export const v128 = {
  load: loader(0x00),
  /** Eight bytes, each widened to 16 bits. */
  loadWidened: loader(0x01),
  /** Four bytes, four times over. */
  loadRepeated: loader(0x09),
  store: (address: Code, offset: number, value: Code): Code => [
    ...address,
    ...value,
    ...simd(0x0b),
    0,
    ...leb(offset),
  ],
  /** Stores one of the vector's eight 16-bit parts. */
  storePart: (address: Code, offset: number, value: Code, part: number): Code => [
    ...address,
    ...value,
    ...simd(0x59),
    0,
    ...leb(offset),
    part,
  ],
};

export const i32x4 = {
  add: binary(simd(0xae)),
  /** Multiplies 16-bit parts and adds neighbouring products. */
  dot: binary(simd(0xba)),
};

export const f32x4 = {
  add: binary(simd(0xe4)),
  mul: binary(simd(0xe6)),
  div: binary(simd(0xe7)),
  min: binary(simd(0xea)),
  max: binary(simd(0xeb)),
  fromIntegers: (value: Code): Code => [...value, ...simd(0xfa)],
};

export const advance = (local: number, bytes: number): Code => set(local, i32.add(get(local), i32.of(bytes)));

/** Runs the body, which must advance `pointer`, for as long as that is below `end`. */
export function whileBelow(pointer: number, end: number, body: Code[]): Code {
  const [block, loop, noResult, branchIf, below, notBelow] = [0x02, 0x03, 0x40, 0x0d, 0x49, 0x4f];
  const leaveOrRepeatIf = (test: number): Code => [...get(pointer), ...get(end), test, branchIf, 0];
  return [
    [block, noResult, ...leaveOrRepeatIf(notBelow)],
    [loop, noResult, ...body.flat(), ...leaveOrRepeatIf(below), END],
    END,
  ].flat();
}

/** A module that exports the routines and its `memory`. */
export function assemble(routines: Routine[]): Uint8Array<ArrayBuffer> {
  const list = (items: Code[]): Code => [...leb(items.length), ...items.flat()];
  const sized = (code: Code): Code => [...leb(code.length), ...code];
  const section = (id: number, items: Code[]): Code => [id, ...sized(list(items))];
  const name = (text: string): Code => sized([...Buffer.from(text)]);
  const types = routines.map(({ parameters }) => [0x60, ...sized(new Array(parameters).fill(I32)), 0]);
  const typeOfEach = routines.map((_, index) => [index]);
  const exported = routines.map((routine, index) => [...name(routine.name), 0, index]);
  const bodies = routines.map(({ integers, vectors, body }) =>
    sized([2, ...leb(integers), I32, ...leb(vectors), V128, ...body.flat(), END]),
  );
  return Uint8Array.from(
    [
      [...Buffer.from('\0asm'), 1, 0, 0, 0],
      section(1, types),
      section(3, typeOfEach),
      section(5, [[0, 1]]),
      section(7, [...exported, [...name('memory'), 2, 0]]),
      section(10, bodies),
    ].flat(),
  );
}
