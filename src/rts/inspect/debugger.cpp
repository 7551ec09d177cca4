#include "rts/inspect/debugger.hpp"

#include <charconv>
#include <new>
#include <string>

#include "mpl/launcher.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"
#include "rts/inspect/commands.hpp"
#include "rts/snapshot/capture.hpp"
#include "rts/snapshot/snapshot_file.hpp"

namespace mc::rts::inspect {
namespace {

using census::Problem;
using census::Result;

Machine* debugged_machine = nullptr;

constexpr const char* kGoToSafePoint = "; first: tbreak mc_safe_point, continue";

std::optional<Problem> obstacle_to_reading() {
    if (debugged_machine == nullptr) return Problem{"no program is running"};
    const Activity activity = debugged_machine->statistics.activity;
    if (activity != Activity::Collecting && activity != Activity::Observing) return std::nullopt;
    return Problem{std::string("the rank is in a collection or a census") + kGoToSafePoint};
}

Result<std::string> answer_from(const snapshot::Capture& capture, const std::string& command) {
    Result<Snapshot> snapshot = snapshot::decode(capture.file);
    if (!snapshot) return snapshot.problem();
    return Inspector(*snapshot).answer(command);
}

Result<std::string> inspect_heap(std::string command) {
    if (debugged_machine->registers.thread != nullptr) {
        return Problem{std::string("a thread is running, so its stack cannot be read") + kGoToSafePoint};
    }
    Ref sought{};
    const std::size_t start = command.find(" 0x");
    const char* end = nullptr;
    if (start != std::string::npos) {
        end = std::from_chars(&command[start + 3], command.data() + command.size(), sought.bits, 16).ptr;
    }
    const snapshot::Heading heading{debugged_machine->arguments.at(0),
                                    static_cast<std::uint32_t>(mpl::launch_position().rank),
                                    mpl::host_name(),
                                    0,
                                    "now",
                                    ""};
    const snapshot::Capture capture = snapshot::capture(*debugged_machine, heading, sought.get());
    if (end != nullptr) {
        if (capture.sought == snapshot::kNoObject) return Problem{"no live object has that address"};
        command = command.substr(0, start) + " @" + std::to_string(capture.sought) + end;
    }
    return answer_from(capture, command);
}

Result<std::string> inspect_pointer(const std::string& command, void* pointer) {
    Closure* const closure = Ref{reinterpret_cast<Word>(pointer)}.get();
    if (closure == nullptr || Program::descriptor_index(*closure) >= debugged_machine->program.descriptors().size()) {
        return Problem{"that does not point to a closure"};
    }
    return answer_from(snapshot::capture_from(*debugged_machine, *closure), command + " @1");
}

// No exception may reach the debugger's frame.
void show(const auto& question) {
    try {
        const std::optional<Problem> obstacle = obstacle_to_reading();
        Result<std::string> answer = obstacle ? *obstacle : question();
        mpl::write_standard_error(answer ? *answer : "mpicensus: " + answer.problem().message + "\n");
    } catch (const std::bad_alloc&) {
        mpl::write_standard_error("mpicensus: out of memory\n");
    }
}

}  // namespace

void show_to_debugger(Machine* machine) { debugged_machine = machine; }

}  // namespace mc::rts::inspect

void mc_inspect(const char* command) {
    mc::rts::inspect::show([&] { return mc::rts::inspect::inspect_heap(command); });
}

void mc_closure(void* pointer) {
    mc::rts::inspect::show([&] { return mc::rts::inspect::inspect_pointer("closure", pointer); });
}

void mc_value(void* pointer) {
    mc::rts::inspect::show([&] { return mc::rts::inspect::inspect_pointer("value", pointer); });
}
