// The primitives for the process's arguments, environment, clocks and end.
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

#include "mpl/clock.hpp"
#include "rts/primitives/define.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

// Another thread may have removed entries since they were counted, so one past the end is empty.
std::string_view environment_entry(Word index) {
    char** entry = environ;
    for (; *entry != nullptr && index != 0; --index) ++entry;
    return *entry == nullptr ? "" : *entry;
}

void define_environment(PrimitiveTable& table) {
    define<EnvironmentCount>(table, [] {
        Word count = 0;
        while (environ[count] != nullptr) ++count;
        return count;
    });
    define<EnvironmentEntry>(table,
                             [](Machine& machine, Word index) { return make_text(machine, environment_entry(index)); });
    define<EnvironmentGet>(table, [](Machine& machine, ByteArray& name) {
        const char* const value = std::getenv(std::string(name.text()).c_str());
        return std::tuple(value != nullptr, make_text(machine, value == nullptr ? "" : value));
    });
    define<EnvironmentSet>(table, [](ByteArray& name, ByteArray& value) {
        return setenv(std::string(name.text()).c_str(), std::string(value.text()).c_str(), 1) == 0 ? 0 : -errno;
    });
    define<EnvironmentUnset>(
        table, [](ByteArray& name) { return unsetenv(std::string(name.text()).c_str()) == 0 ? 0 : -errno; });
}

}  // namespace

void define_process(PrimitiveTable& table) {
    define_environment(table);
    define<ArgumentCount>(table, [](Machine& machine) { return machine.arguments.size(); });
    define<Argument>(table,
                     [](Machine& machine, Word index) { return make_text(machine, machine.arguments.at(index)); });
    define<NoteUse>(table, [](Machine& machine, Closure& object, Word size_words) {
        if (machine.observer != nullptr) machine.observer->note_use(object, size_words);
    });
    define<CpuTime>(table, [] { return mpl::process_cpu_time_ns(); });
    define<MonotonicTime>(table, [] { return mpl::wall_time_ns(); });
    define<RealTime>(table, [] { return mpl::calendar_time_ns(); });
    define<SetExitStatus>(table, [](Machine& machine, int status) { machine.exit_status = status; });
    define<Exit>(table, [](Machine& machine, int status) {
        machine.exit_status = status;
        machine.main_thread = nullptr;
        return Next::leaving();
    });
}

}  // namespace mc::rts
