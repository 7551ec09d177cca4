// libFuzzer's entry points; maint/fuzz builds and runs them.
#include <algorithm>
#include <cstdint>

#include "exercise.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t largest_size);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (mc::tools::is_profile(bytes)) {
        mc::tools::exercise_profile(bytes);
    } else if (mc::tools::is_snapshot(bytes)) {
        mc::tools::exercise_snapshot(bytes);
    } else {
        mc::tools::exercise_ghc_file(bytes);
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t largest_size,
                                               unsigned seed) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (!mc::tools::is_profile(bytes) && !mc::tools::is_snapshot(bytes))
        return LLVMFuzzerMutate(data, size, largest_size);
    const std::string changed = mc::tools::with_section_changed(bytes, seed, [](std::string& section) {
        constexpr std::size_t kRoomToGrow = 64;
        const std::size_t old_size = section.size();
        section.resize(old_size + kRoomToGrow);
        section.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(section.data()), old_size, section.size()));
    });
    if (changed.size() > largest_size) return size;
    std::copy(changed.begin(), changed.end(), data);
    return changed.size();
}
// NOLINTEND(readability-identifier-naming)
