/** A stage reads what earlier stages gave, changes none of it, and gives values under names of its own. */
type Stage<Input, Output> = (input: Input) => Output | Promise<Output>;

type With<Earlier, Output> = Output extends object ? Omit<Earlier, keyof Output> & Output : Earlier;

/** Stages in the order that they run. A stage that needs the output of a later one is a type error. */
export class StageList<Input extends object, Output = Input> {
  constructor(private readonly steps: readonly Stage<never, unknown>[][] = []) {}

  /** Two stages that are added together run side by side. */
  add<First, Second = void>(
    first: Stage<Output, First>,
    second?: Stage<Output, Second>,
  ): StageList<Input, With<With<Output, First>, Second>> {
    return new StageList([...this.steps, second ? [first, second] : [first]]);
  }

  async run(input: Input): Promise<Output> {
    let values: object = input;
    for (const step of this.steps) {
      const outputs = await Promise.all(step.map(async (stage) => stage(values as never)));
      values = Object.assign({}, values, ...outputs);
    }
    return values as Output;
  }
}
