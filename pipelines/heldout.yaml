# For an estate that is held out whole: every task is for evaluation. `combine` joins it to others.
version: 1
heldOutShare: 1
