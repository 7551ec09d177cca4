#include "rts/machine/machine.hpp"

namespace mc::rts {

// The heap is sized by what code generation finds out, so that has to come between the program and the heap.
Machine::Machine(const bytecode::Image& image, const Options& run_options, CodeGenerator generate_code)
    : options(run_options),
      stacks(image.cost_centres),
      program(image, stacks),
      machine_code(generate_code(program, stacks, options)),
      heap(registers, program, options),
      foreign(image, heap),
      max_stack_words(options.max_stack_bytes.value_or(physical_memory_bytes() / 5 * 4) / kWordBytes) {}

}  // namespace mc::rts
