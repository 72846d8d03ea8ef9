// These V8 flags apply to a whole process, so they are set only in processes that Deskwork itself starts.

export const SMALL_HEAP_FLAGS = [
  // With memory to spare, V8 lets each thread's heap grow to four times what is alive in it.
  '--heap-growing-percent=30',
  // Once a function has built a long-lived index, V8 would put all that it allocates later in the old generation too.
  '--no-allocation-site-pretenuring',
];

/** Each full collection also discards optimised code, so a small build lets its heap double to have fewer of them. */
export const DOUBLING_HEAP_FLAG = '--heap-growing-percent=100';

const NODE_20_FLAGS = [
  // Node 20 has only a slow optimising compiler, which works anew in each thread. Code that stays hot is still
  // optimised, but later, and a long function later still.
  '--interrupt-budget=1000000',
  '--bytecode-size-allowance-per-tick=60',
  '--wasm-tiering-budget=20000000',
  // A thread that first interprets its patterns stops optimising new ones once it holds 16 MB of code, and they
  // then search at under half the speed.
  '--no-regexp-tier-up',
  // Small heaps are collected often, and would lose the code of all that has not run lately.
  '--no-flush-bytecode',
];

/** Later versions of V8 lack some of these settings. */
export const COMPILER_FLAGS = process.versions.v8.startsWith('11.') ? NODE_20_FLAGS : [];
