"""Random higher-order programs, and an evaluator that gives their stacks by the rules of the manual."""
