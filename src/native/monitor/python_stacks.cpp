#include "native/monitor/python_stacks.hpp"

#include <unistd.h>

#include <algorithm>

#include "native/protocol/python_reader.hpp"
#include "native/protocol/python_splice.hpp"

namespace mc::native {
namespace {

constexpr std::uint32_t kFirstReadFunction = std::uint32_t{1} << PythonRecords::kFunctionBits;

// What cannot be read is zeros. Reads come in runs, so one piece is kept.
class OtherMemory {
public:
    explicit OtherMemory(int descriptor) : descriptor_(descriptor) {}

    // The interpreter's fields are aligned, so none straddles two pieces.
    template <class T>
    T at(std::uintptr_t address) const {
        if (const std::uintptr_t start = address / piece_.size() * piece_.size(); std::exchange(start_, start) != start)
            if (::pread(descriptor_, piece_.data(), piece_.size(), static_cast<off_t>(start)) < 0) piece_.fill(0);
        T value{};
        std::memcpy(&value, &piece_[address - start_], std::min(sizeof value, start_ + piece_.size() - address));
        return value;
    }

private:
    int descriptor_;
    mutable std::uintptr_t start_ = 0;
    mutable std::array<char, 512> piece_{};
};

}  // namespace

PythonStacks::Function PythonStacks::function_numbered(std::uint32_t number) const {
    if (number >= kFirstReadFunction)
        return number - kFirstReadFunction < read_functions_.size() ? read_functions_[number - kFirstReadFunction]
                                                                    : Function();
    const PythonRecords& records = shared_->python;
    std::string_view rest(records.text.data(), records.text.size());
    rest.remove_prefix(std::min<std::size_t>(records.functions[number].text, rest.size()));
    const std::string_view name = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    return {std::string(name), std::string(rest.substr(0, rest.find('\0')))};
}

census::Frame PythonStacks::frame_at(Place place) {
    const PythonLine line = PythonLine::at(place);
    if (line.function == PythonLine::kInterpreter) return census::interpreter_frame();
    auto [name, path] = line.function >= PythonLine::kFirstFunction ? function_numbered(line.function) : Function();
    if (name.empty()) return {census::FrameKind::Code, "", "(a Python function)", ""};
    const census::PythonFile& file = files_.try_emplace(path, path).first->second;
    return line.is_imported ? file.import_at(line.line) : file.call(std::move(name), line.line);
}

std::vector<std::uintptr_t> PythonStacks::mixed(std::span<const std::uintptr_t> addresses,
                                                std::span<const Place> python) const {
    const InterpreterCode interpreter = shared_->python.interpreter;
    if (shared_->python.minor_version == 0 || interpreter.module >= shared_.module_count())
        return {addresses.begin(), addresses.end()};
    const Module& module = shared_.module(interpreter.module);
    const auto place_of = [&](std::uintptr_t address) {
        return module.extent.contains(address) ? Place(interpreter.module, address - module.bias)
                                               : Place(Place::kNoModule, address);
    };
    std::vector<std::uintptr_t> stack;
    splice_python(
        addresses, python, interpreter, place_of, [&](std::uintptr_t address) { stack.push_back(address); },
        [&](Place place) { stack.push_back(place.bits()); });
    return stack;
}

std::uint32_t PythonStacks::number_for(Function function) {
    auto known = std::ranges::find(read_functions_, function);
    if (known == read_functions_.end()) known = read_functions_.insert(known, std::move(function));
    return kFirstReadFunction + static_cast<std::uint32_t>(known - read_functions_.begin());
}

std::vector<Place> PythonStacks::read_frames(int memory, pid_t thread) {
    const PythonLayout* const layout = python_layout(shared_->python.minor_version);
    const std::vector<Thread*> slots = shared_.threads();
    const auto slot = std::ranges::find_if(slots, [&](const Thread* each) { return each->id == thread; });
    if (layout == nullptr || slot == slots.end() || (*slot)->python_thread == 0) return {};

    const PythonReader reader(*layout, shared_->python.code_type, OtherMemory(memory));
    std::array<Place, 4096> room{};
    PythonStack stack(room);
    const auto add_call = [&](std::uintptr_t code, std::int64_t instruction) {
        const PythonNames names(reader, code);
        return stack.add_call({number_for(Function(names.name, names.file)), reader.line_of(code, instruction)},
                              names.kind());
    };
    const std::span<const Place> frames =
        stack.finish(reader.walk((*slot)->python_thread, add_call, [&] { return stack.add_entry(); }));
    return {frames.begin(), frames.end()};
}

}  // namespace mc::native
