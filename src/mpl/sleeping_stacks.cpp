// Of a sleeping thread's registers, /proc gives only the stack pointer and the program counter. That is enough up to
// the first function that keeps a frame pointer which none of its callees has saved, as one compiled with -O0 may. Its
// frame is then looked for on the stack, and is taken only if the calls from there lead to the start of the thread.
#include "mpl/sleeping_stacks.hpp"

#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <string_view>

#include "mpl/channel.hpp"
#include "mpl/proc_files.hpp"

namespace mc::mpl {
namespace {

// As DWARF numbers them.
#if defined(__x86_64__)
constexpr int kStackRegister = 7;
constexpr int kFrameRegister = 6;
constexpr bool kKnowsPrologues = true;
#else
constexpr int kStackRegister = 31;
constexpr int kFrameRegister = 29;
constexpr bool kKnowsPrologues = false;
#endif

constexpr std::size_t kDeepestSleepingStack = 1024;
constexpr std::size_t kSearchedWords = 32'768;
constexpr std::uintptr_t kWordBytes = sizeof(std::uintptr_t);

struct KnownRegisters {
    Dwarf_Word program_counter = 0;
    Dwarf_Word stack_pointer = 0;
    std::optional<Dwarf_Word> frame_pointer{};
};

// The line ends with the two registers, unless it is "running".
std::optional<KnownRegisters> registers_in(const std::string& line) {
    const std::size_t last = line.rfind(' ');
    if (last == std::string::npos || last == 0) return std::nullopt;
    KnownRegisters registers;
    std::istringstream(line.substr(line.rfind(' ', last - 1) + 1)) >> std::hex >> registers.stack_pointer >>
        registers.program_counter;
    return registers.program_counter != 0 ? std::optional(registers) : std::nullopt;
}

// How far the stack pointer is below the frame pointer after `push %rbp; mov %rsp,%rbp; push ...; sub $N,%rsp`.
std::uintptr_t frame_bytes_after(std::string_view code) {
    const auto take = [&](std::string_view start) {
        const bool has_it = code.starts_with(start);
        if (has_it) code.remove_prefix(start.size());
        return has_it;
    };
    take("\xf3\x0f\x1e\xfa");
    if (!take("\x55\x48\x89\xe5")) return 0;
    std::uintptr_t bytes = 0;
    while (take("\x53") || take("\x41\x54") || take("\x41\x55") || take("\x41\x56") || take("\x41\x57"))
        bytes += kWordBytes;
    std::uint32_t size = 0;
    const std::size_t width = take("\x48\x83\xec") ? 1 : take("\x48\x81\xec") ? sizeof size : 0;
    code.copy(reinterpret_cast<char*>(&size), width);
    return bytes + (take("\x48\x83\xc4\x80") ? 128 : size);
}

// Whether it seems to have `sub %REGISTER,%rsp` or `mov %REGISTER,%rsp`, as for an array of variable size.
bool moves_stack_by_register(std::string_view code) {
    for (; code.size() >= 3; code.remove_prefix(1)) {
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(code[at]); };
        if (code.starts_with("\x48\x89\xec")) continue;  // From %rbp, in an epilogue.
        if ((byte(0) & 0xFBU) == 0x48 && (byte(1) == 0x29 || byte(1) == 0x89) && (byte(2) & 0xC7U) == 0xC4) return true;
    }
    return false;
}

}  // namespace

class SleepingStacks::Unwinder {
public:
    explicit Unwinder(pid_t process)
        : memory_(::open(("/proc/" + std::to_string(process) + "/mem").c_str(), O_RDONLY | O_CLOEXEC)) {
        is_attached_ = session_ && dwfl_linux_proc_report(session_.get(), process) == 0 &&
                       dwfl_report_end(session_.get(), nullptr, nullptr) == 0 &&
                       dwfl_attach_state(session_.get(), nullptr, process, &kThreadCallbacks, this);
    }

    SleepingStack stack_of(pid_t thread, KnownRegisters registers) {
        SleepingStack stack = unwound(thread, registers);
        if (stack.is_whole || stack.addresses.empty() || !kKnowsPrologues) return stack;
        for (const std::uintptr_t frame : possible_frames(stack.addresses.back(), registers)) {
            registers.frame_pointer = frame;
            if (SleepingStack longer = unwound(thread, registers); longer.is_whole) return longer;
        }
        return stack;
    }

private:
    std::string bytes_at(std::uintptr_t address, std::size_t size) const {
        std::string bytes(size, '\0');
        bytes.resize(std::max<ssize_t>(0, ::pread(memory_.number(), bytes.data(), size, static_cast<off_t>(address))));
        return bytes;
    }

    SleepingStack unwound(pid_t thread, const KnownRegisters& registers) {
        registers_ = registers;
        SleepingStack stack;
        const auto add = [](Dwfl_Frame* frame, void* list) -> int {
            auto& addresses = *static_cast<std::vector<std::uintptr_t>*>(list);
            Dwarf_Addr address = 0;
            bool is_exact = false;
            if (!dwfl_frame_pc(frame, &address, &is_exact)) return DWARF_CB_ABORT;
            addresses.push_back(is_exact ? address : address - 1);
            return addresses.size() < kDeepestSleepingStack ? DWARF_CB_OK : DWARF_CB_ABORT;
        };
        if (is_attached_) dwfl_getthread_frames(session_.get(), thread, add, &stack.addresses);
        stack.is_whole = !stack.addresses.empty() && is_outermost(stack.addresses.back());
        return stack;
    }

    // The code that starts a thread says that it has no return address.
    bool is_outermost(std::uintptr_t address) const {
        Dwfl_Module* const module = dwfl_addrmodule(session_.get(), address);
        Dwarf_Addr bias = 0;
        Dwarf_CFI* const rules = module != nullptr ? dwfl_module_eh_cfi(module, &bias) : nullptr;
        Dwarf_Frame* frame = nullptr;
        if (rules == nullptr || dwarf_cfi_addrframe(rules, address - bias, &frame) != 0) return false;
        std::array<Dwarf_Op, 3> room{};
        Dwarf_Op* operations = nullptr;
        std::size_t count = 0;
        const int link = dwarf_frame_info(frame, nullptr, nullptr, nullptr);
        const bool is_undefined = dwarf_frame_register(frame, link, room.data(), &operations, &count) == 0 &&
                                  count == 0 && operations != nullptr;
        std::free(frame);
        return is_undefined;
    }

    // Of the function that is running at `address`, the likeliest first. As a rule it is where the prologue puts it. An
    // array of variable size moves it further up, among what is left of earlier calls, so there it must follow a call
    // of this very function.
    std::vector<std::uintptr_t> possible_frames(std::uintptr_t address, const KnownRegisters& registers) const {
        Dwfl_Module* const module = dwfl_addrmodule(session_.get(), address);
        GElf_Off offset = 0;
        GElf_Sym symbol{};
        if (module == nullptr ||
            dwfl_module_addrinfo(module, address, &offset, &symbol, nullptr, nullptr, nullptr) == nullptr)
            return {};
        const std::uintptr_t function = address - offset;
        std::uintptr_t frame = registers.stack_pointer;
        if (address != registers.program_counter) {
            const std::vector<std::uintptr_t> inner = words_from(frame);
            frame += kWordBytes * (std::ranges::find(inner, address + 1) - inner.begin() + 1);
        }
        frame += frame_bytes_after(bytes_at(function, 32));

        std::vector<std::uintptr_t> frames;
        const std::vector<std::uintptr_t> returns = words_from(frame + kWordBytes);
        for (std::size_t index = 0; index < returns.size(); ++index) {
            if (dwfl_addrmodule(session_.get(), returns[index]) == nullptr) continue;
            if (index == 0 || target_of_call_before(returns[index]) == function)
                frames.push_back(frame + index * kWordBytes);
        }
        if (!frames.empty() && frames.front() == frame && moves_stack_by_register(bytes_at(function, offset)))
            std::rotate(frames.begin(), frames.begin() + 1, frames.end());
        return frames;
    }

    std::vector<std::uintptr_t> words_from(std::uintptr_t address) const {
        const std::string bytes = bytes_at(address, kSearchedWords * kWordBytes);
        std::vector<std::uintptr_t> words(bytes.size() / kWordBytes);
        bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * kWordBytes);
        return words;
    }

    // 0 unless it is a direct call.
    std::uintptr_t target_of_call_before(std::uintptr_t address) const {
        std::int32_t distance = 0;
        const std::string code = bytes_at(address - 1 - sizeof distance, 1 + sizeof distance);
        if (code.size() != 1 + sizeof distance || code[0] != '\xe8') return 0;
        std::memcpy(&distance, &code[1], sizeof distance);
        return address + distance;
    }

    static constexpr Dwfl_Callbacks kFileCallbacks{
        dwfl_linux_proc_find_elf,
        [](Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word, char**) { return -1; },
        nullptr, nullptr};

    static bool read_word(Dwfl* /*session*/, Dwarf_Addr address, Dwarf_Word* word, void* self) {
        const int memory = static_cast<Unwinder*>(self)->memory_.number();
        return ::pread(memory, word, sizeof *word, static_cast<off_t>(address)) == sizeof *word;
    }

    static bool set_registers(Dwfl_Thread* thread, void* self) {
        const KnownRegisters& known = static_cast<Unwinder*>(self)->registers_;
        dwfl_thread_state_register_pc(thread, known.program_counter);
        return dwfl_thread_state_registers(thread, kStackRegister, 1, &known.stack_pointer) &&
               (!known.frame_pointer || dwfl_thread_state_registers(thread, kFrameRegister, 1, &*known.frame_pointer));
    }

    static constexpr Dwfl_Thread_Callbacks kThreadCallbacks{[](Dwfl*, void*, void**) { return 0; },
                                                            [](Dwfl*, pid_t, void* self, void** thread) {
                                                                *thread = self;
                                                                return true;
                                                            },
                                                            read_word,
                                                            set_registers,
                                                            nullptr,
                                                            nullptr};

    Descriptor memory_;
    std::unique_ptr<Dwfl, decltype(&dwfl_end)> session_{dwfl_begin(&kFileCallbacks), dwfl_end};
    bool is_attached_ = false;
    KnownRegisters registers_;
};

SleepingStacks::SleepingStacks(pid_t process) : process_(process) {}
SleepingStacks::~SleepingStacks() = default;

std::optional<SleepingStack> SleepingStacks::of(pid_t thread) {
    const auto place = [&] {
        const std::vector<std::string> items = proc_items(process_, "task/" + std::to_string(thread) + "/syscall");
        return items.empty() ? "" : items.front();
    };
    const std::string before = place();
    const std::optional<KnownRegisters> registers = registers_in(before);
    if (!registers) return std::nullopt;
    if (!unwinder_) unwinder_ = std::make_unique<Unwinder>(process_);
    SleepingStack stack = unwinder_->stack_of(thread, *registers);
    if (place() != before) return std::nullopt;
    return stack;
}

}  // namespace mc::mpl
