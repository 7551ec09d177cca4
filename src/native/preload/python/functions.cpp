#include "native/preload/python/functions.hpp"

#include <bit>

#include "native/preload/signal_safe/state.hpp"

namespace mc::native::python {
namespace {

constexpr std::uint64_t kHashFactor = 0x9E3779B97F4A7C15;
constexpr unsigned kFunctionBits = PythonRecords::kFunctionBits;

// Each entry is one word, a key above its value, so it needs no lock.
template <unsigned ValueBits>
class WordCache {
public:
    std::uint32_t find(std::uint64_t key, auto&& compute) {
        std::atomic<std::uint64_t>& entry = entries_[key * kHashFactor >> (64 - kEntryBits)];
        std::uint64_t word = entry.load(std::memory_order_acquire);
        if ((word ^ key << ValueBits) >> ValueBits != 0 || word == 0) [[unlikely]] {
            word = key << ValueBits | compute() % (1U << ValueBits);
            entry.store(word, std::memory_order_release);
        }
        return word % (1U << ValueBits);
    }

    void clear() { std::ranges::fill(entries_, 0); }

private:
    static constexpr unsigned kEntryBits = 12;

    std::array<std::atomic<std::uint64_t>, std::size_t{1} << kEntryBits> entries_;
};

WordCache<kFunctionBits> functions_by_identity;
WordCache<PythonLine::kLineBits> lines_by_instruction;
std::array<std::atomic<std::uint16_t>, std::size_t{2} << kFunctionBits> functions_by_digest;

std::uint64_t mixed_in(std::uint64_t digest, std::uint64_t word) {
    return std::rotl((digest ^ word) * kHashFactor, 29);
}

std::uint64_t digest_of(const Reader& reader, std::uintptr_t code, const PythonNames& names) {
    const std::uintptr_t table = reader.word(code + reader.layout().code_lines);
    const std::string_view lines(reinterpret_cast<const char*>(table + PythonLayout::kBytesData),
                                 std::min<std::uint64_t>(reader.length_of(table), Reader::kMostTableBytes));
    std::uint64_t digest = reader.at<std::uint32_t>(code + reader.layout().code_first_line);
    for (const std::string_view part : {names.name, names.file, lines})
        digest = mixed_in(digest, std::hash<std::string_view>()(part));
    return digest;
}

std::uint32_t new_function(PythonRecords& records, std::uint64_t digest, const PythonNames& names) {
    const auto bytes = static_cast<std::uint32_t>(names.name.size() + names.file.size() + 2);
    if (PythonLine::kFirstFunction + records.added_functions >= records.functions.size() ||
        records.text_bytes >= records.text.size())
        return PythonLine::kUnlisted;
    const std::uint32_t function = PythonLine::kFirstFunction + records.added_functions++;
    const std::uint32_t text = records.text_bytes.fetch_add(bytes);
    if (function >= records.functions.size() || text + std::size_t{bytes} > records.text.size())
        return PythonLine::kUnlisted;
    std::ranges::copy(names.file, std::ranges::copy(names.name, &records.text[text]).out + 1);
    records.functions[function] = {digest, text, names.kind()};
    return function;
}

// A thread that loses the race for an entry leaves its own new function unused.
[[gnu::noinline]] std::uint32_t find_or_add_function(const Reader& reader, std::uintptr_t code) {
    const PythonNames names(reader, code);
    const std::uint64_t digest = digest_of(reader, code, names);

    PythonRecords& records = shared_state()->python;
    std::uint32_t fresh = 0;
    for (std::size_t probe = digest;; ++probe) {
        std::atomic<std::uint16_t>& entry = functions_by_digest[probe % functions_by_digest.size()];
        std::uint16_t function = entry.load(std::memory_order_acquire);
        if (function == 0) {
            if (fresh == 0) fresh = new_function(records, digest, names);
            if (fresh == PythonLine::kUnlisted || entry.compare_exchange_strong(function, fresh)) return fresh;
        }
        if (records.functions[function].digest == digest) return function;
    }
}

}  // namespace

// The allocator tends to give a new code object's parts the addresses of the old one's too, so their sizes count, and
// the last letters of its name and its file.
std::uint64_t identity_of(const Reader& reader, std::uintptr_t code) {
    const PythonLayout& layout = reader.layout();
    const std::uintptr_t name = reader.word(code + layout.code_name);
    const std::uintptr_t file = reader.word(code + layout.code_file);
    const std::uintptr_t lines = reader.word(code + layout.code_lines);
    const std::uint64_t sizes = reader.length_of(name) << 48 ^ reader.length_of(file) << 36 ^
                                reader.length_of(lines) << 20 ^ reader.at<std::uint32_t>(code + layout.code_first_line);
    const auto last_letters = [&](std::uintptr_t string) {
        return reader.word(string + layout.ascii_text + reader.length_of(string) - sizeof(std::uintptr_t));
    };
    return mixed_in(mixed_in(code + (name << 20), file + (lines << 20)), sizes) ^
           mixed_in(last_letters(name) * kHashFactor, last_letters(file));
}

std::uint32_t function_of(const Reader& reader, std::uintptr_t code) {
    return functions_by_identity.find(identity_of(reader, code), [&] { return find_or_add_function(reader, code); });
}

PythonFunctionKind kind_of(std::uint32_t function) { return shared_state()->python.functions[function].kind; }

std::uint32_t line_of(const Reader& reader, std::uintptr_t code, std::uint32_t function, std::int64_t instruction) {
    constexpr unsigned kInstructionBits = 64 - kFunctionBits - PythonLine::kLineBits;
    const auto read = [&] { return reader.line_of(code, instruction); };
    if (function == PythonLine::kUnlisted) return 0;
    if (static_cast<std::uint64_t>(instruction) >> kInstructionBits != 0) return read();
    return lines_by_instruction.find(std::uint64_t{function} << kInstructionBits | instruction, read);
}

void forget_functions() {
    functions_by_identity.clear();
    lines_by_instruction.clear();
    std::ranges::fill(functions_by_digest, 0);
}

}  // namespace mc::native::python
