// The memory that a recorded process shares with its monitor. See Note [Two processes] in src/native/README.md.
#pragma once

#include <sys/types.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "native/protocol/cpu_state.hpp"
#include "native/protocol/ghc_state.hpp"
#include "native/protocol/growing_table.hpp"
#include "native/protocol/memory_state.hpp"
#include "native/protocol/mpi_state.hpp"
#include "native/protocol/object_scans.hpp"
#include "native/protocol/place.hpp"
#include "native/protocol/python_state.hpp"

namespace mc::native {

struct BuildId {
    std::uint8_t size;  // 0 if the module has none.
    std::array<std::uint8_t, 63> bytes;

    bool operator==(const BuildId&) const = default;
};

// The program or one of its libraries. It keeps its number when it is unloaded, and gets it back if the same file comes
// again.
struct Module {
    std::atomic<bool> is_loaded;
    std::atomic<bool> is_in_stacks;
    std::uint32_t last_listing;  // That found it loaded.
    Extent extent;
    Extent data;                  // Its writable segments.
    std::uintptr_t bias;          // What loading added to the addresses of the file.
    std::intptr_t thread_offset;  // Of its thread-local variables, from a thread's pointer.
    std::size_t thread_bytes;     // Their size; 0 if they have no fixed offset.
    std::uint64_t file_stamp;     // A digest of the file's inode, size and time.
    BuildId build_id;
    std::array<char, 1024> path;
};

// Note [The true peak]
// Copying every stack's bytes at each new peak would make growth quadratic. Instead the peaks are numbered, and a node
// notes the number when it changes. Its first change after a peak saves what it held until then; a node that has not
// changed since the last peak still holds what it held at that peak.
//
// A call stack, as its innermost frame and the node of the rest. Node 0 is the empty stack.
struct Node {
    Place place;
    std::uint32_t parent;
    std::uint64_t live_bytes;
    std::uint64_t saved_bytes;
    std::uint64_t saved_for_peak;
    std::uint64_t allocated_bytes;
    std::uint64_t allocations;

    // The monitor reads while the program runs, so the node may have saved for a later peak than it asks about.
    std::uint64_t bytes_at(std::uint64_t last_peak) const {
        return saved_for_peak >= last_peak ? saved_bytes : live_bytes;
    }
};

struct alignas(64) Thread {
    static constexpr pid_t kStarting = -1;

    std::atomic<pid_t> id;         // Stays when the thread has ended, until the slot is found free.
    bool is_of_mpi;                // Started inside an MPI call.
    std::atomic<bool> is_waiting;  // For the scan under way.
    void* storage;                 // In the process's own memory.
    Thread* next_free;             // Likewise an address there.
    std::uintptr_t stack_top;
    std::uintptr_t thread_pointer;
    std::atomic<std::uintptr_t> stack_pointer;  // While it waits for a scan; its registers are above that.
    std::atomic<std::uint64_t> mpi_calls;       // Rises on entering and on leaving, so it is odd inside a call.
    std::array<std::uintptr_t, 40> registers;   // While it waits in a signal handler.
    Extent own_memory;                          // All that we have mapped for it.
    std::atomic<std::uintptr_t> python_thread;  // Its PyThreadState when it last looked, or 0.
    MpiThreadRecord mpi;
    CpuThreadRecord cpu;
};

// A whole stack, innermost frame first, each as an address inside the instruction that was running.
struct Trace {
    static constexpr std::size_t kCapacity = std::size_t{1} << 19;

    std::atomic<std::uint32_t> depth;
    std::uint64_t omitted;  // Frames left out after the first half of the capacity.
    std::array<std::uintptr_t, kCapacity> addresses;

    std::uint32_t python_depth;
    std::array<Place, std::size_t{1} << 15> python;  // As a `PythonStack` gives them.
};

// The last thing that happened that might end the process. Whether it did, only the monitor gets to see.
struct CrashRecord {
    enum class Kind : std::uint32_t { None, Signal, Exit, MpiAbort, MpiError, SanitizerError, PythonException };

    std::atomic<pid_t> writer;  // 0 while nobody is writing.
    Kind kind;
    pid_t thread;
    int number;       // Of the signal, or the status.
    int signal_code;  // As in siginfo_t.
    pid_t sender;     // Of the signal, if that was another process.
    bool is_certain;  // The program has no handler for the signal.
    bool is_stack_overflow;
    std::uintptr_t fault_address;
    std::array<char, 1024> message;        // The C library's reason for an abort, or an exception's what().
    std::array<char, 256> exception_type;  // Mangled, if it is C++'s. Empty unless one was in flight.
    std::uint32_t throw_depth;
    std::array<Place, 128> throw_site;
    Trace trace;
};

// Why recording stopped early, or never began.
enum class StopReason : std::uint32_t { None, OutOfMemory, Fault, Sanitizer };

struct Settings {
    pid_t process;                        // For which this was made.
    std::uint64_t sample_interval_bytes;  // 0 records every block.
    bool wants_scans;
    std::array<char, 4096> relay_path;
};

// What the monitor asks of a thread, as the value that comes with `request_signal()`.
enum class ThreadRequest : int { RecordStack = 1, WaitForScan = 2 };

using ModuleTable = SharedTable<Module, 8, 15>;
using ThreadTable = SharedTable<Thread, 8, 22>;
using NodeTable = SharedTable<Node, 16, Block::kNodeBits>;

enum class TableName : std::int32_t { Modules, Threads, Nodes };

// Starts as zeros, but for `settings`. Most of it is never touched, and so takes no memory.
struct SharedState {
    Settings settings;
    std::atomic<StopReason> stop_reason;
    std::atomic<bool> is_allocator_hidden;  // The program defines malloc itself, ahead of our hooks.
    std::atomic<bool> has_other_allocator;  // Than the C library's.
    std::atomic<bool> is_memory_limited;    // So that even a small allocation may fail.
    std::uint32_t own_module;
    std::uint32_t mpi_module;
    bool has_world;       // Or else it uses only sessions.
    bool has_other_jobs;  // It has begun to spawn or connect to ranks that no monitor of this job sees.
    int mpi_rank;
    int mpi_size;

    std::uint64_t changes;
    std::uint64_t live_bytes;
    std::uint64_t peak_bytes;
    std::uint64_t peak_number;
    std::uint64_t peak_time_ns;

    TableExtents tables;
    ResidentRequests resident;
    Refusals refusals;
    Phases phases;

    pid_t scanning_thread;
    std::atomic<std::uint32_t> is_scanning;  // A futex.
    std::atomic<std::uint32_t> scans_asked;
    std::atomic<bool> is_analysis_long;  // And under way. See Note [Short pauses for scans].

    std::atomic<pid_t> asked_thread;  // Negative while it records its stack, and 0 once it has.

    MpiRecords mpi;
    CpuRecords cpu;
    GhcState ghc;
    PythonRecords python;
    ObjectScans objects;

    ModuleTable modules;
    ThreadTable threads;
    NodeTable nodes;
    CrashRecord crash;
    Trace answer;
};

}  // namespace mc::native
