// The state of one rank's Haskell machine: a loaded program, its heap and its threads.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "bytecode/image.hpp"
#include "rts/cost/stacks.hpp"
#include "rts/foreign/foreign.hpp"
#include "rts/machine/machine_code.hpp"
#include "rts/machine/observer.hpp"
#include "rts/machine/requests.hpp"
#include "rts/machine/scheduler.hpp"
#include "rts/options.hpp"
#include "rts/program/program.hpp"
#include "rts/registers.hpp"
#include "rts/statistics.hpp"
#include "rts/storage/heap.hpp"
#include "rts/storage/stable_names.hpp"
#include "rts/storage/weak.hpp"

namespace mc::rts {

class FailureHandler;
class Peers;

class Machine {
public:
    // The image must outlive the machine. Throws std::runtime_error for a program that is past a limit.
    Machine(const bytecode::Image& image, const Options& run_options, CodeGenerator generate_code);

    // Just after a major collection, every live object can be reached from these through for_each_pointer. Each is a
    // Thread, a Weak, or an object that the runtime itself needs.
    void for_each_root(std::invocable<Closure&> auto&& visit) const {
        if (roots_of_copy != nullptr) {
            for (Closure* root : *roots_of_copy) visit(*root);
            return;
        }
        for (Thread* thread : scheduler.threads()) visit(*thread);
        weak_pointers.for_each(visit);
        foreign.memory.for_each_root(visit);
        for (const std::uint32_t index : program.image().well_known) visit(*program.statics()[index]);
        for (Closure* object : heap.recent_large().dead) visit(*object);
    }

    // A new object of one of the runtime's own kinds, born on the current stack, with only its header filled in. It
    // never collects.
    template <class Object>
    Object& make(Kind kind, std::size_t size_words = kWordsOf<Object>) {
        return make_at<Object>(heap.allocate(size_words), kind, size_words);
    }
    template <class Object>
    Object& make_at(Closure* closure, Kind kind, std::size_t size_words) {
        *closure = {descriptor_of(kind), registers.stack()};
        stacks.allocated_words(closure->birth) += size_words;
        return *static_cast<Object*>(closure);
    }

    // The running thread pauses, and wanted the nursery up to `end`.
    void note_pause(const Word* end) {
        if (end > heap.nursery_end()) registers.wants_collection = true;
        if (registers.end_of_turn != nullptr && end > registers.end_of_turn) registers.time_slice_is_over = true;
    }

    Thread& thread() const { return *registers.thread; }

    Registers registers;
    const Options options;
    CostCentreStacks stacks;
    Program program;
    std::unique_ptr<MachineCode> machine_code;  // Null where the interpreter runs.
    Heap heap;
    WeakPointers weak_pointers;
    StableNames stable_names;
    Foreign foreign;
    Scheduler scheduler;
    Statistics statistics;
    Requests requests{*this};

    std::vector<std::string> arguments;
    Observer* observer = nullptr;
    Peers* peers = nullptr;         // Null unless the program works with other ranks.
    Thread* main_thread = nullptr;  // Null once the run is over.
    int exit_status = 0;

    FailureHandler* failure_handler = nullptr;  // Is told if the main thread fails.
    std::string threads_at_deadlock;            // The thread dump from when the main thread was last found deadlocked.

    bool counts_stacks = false;                            // In this census. See Note [Counting stacks].
    const std::vector<Closure*>* roots_of_copy = nullptr;  // While a HeapCopy is examined.

    // See Note [Transactions].
    Thread* transaction_owner = nullptr;
    std::deque<Thread*> transaction_waiters;

    std::uint64_t max_stack_words;
    std::uint64_t next_sanity_check_bytes = 0;  // Of allocation.
    std::uint64_t next_heap_overflow_bytes = 0;
};

}  // namespace mc::rts
