#include "native/monitor/ghc_names.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace mc::native {
namespace {

// In GHC's encoding of names, `z` or `Z` and a letter stand for one character.
std::string z_decoded(std::string_view code) {
    struct Escape {
        std::string_view letters;
        std::string_view characters;
    };
    constexpr Escape kAfterSmallZ{"zabcdeghilmnpqrstuv", "z&|^$=>#.<-!+'\\/*_%"};
    constexpr Escape kAfterCapitalZ{"ZLRMNC", "Z()[]:"};
    std::string name;
    for (std::size_t place = 0; place < code.size(); ++place) {
        const Escape& escape = code[place] == 'z' ? kAfterSmallZ : kAfterCapitalZ;
        const bool is_escape = (code[place] == 'z' || code[place] == 'Z') && place + 1 < code.size();
        const std::size_t index = is_escape ? escape.letters.find(code[place + 1]) : std::string_view::npos;
        name += index == std::string_view::npos ? code[place] : escape.characters[index];
        if (index != std::string_view::npos) ++place;
    }
    return name;
}

}  // namespace

census::Frame with_haskell_name(census::Frame frame) {
    constexpr std::string_view kEnd = "_info";
    const bool is_shared = frame.module.find(".so") != std::string::npos;
    if (frame.kind != census::FrameKind::Code || frame.owner == census::FrameOwner::Mpi ||
        (is_shared && !frame.module.starts_with("libHS")))
        return frame;
    if (frame.label.starts_with(frame.module + "+0x")) {
        frame.label = is_shared
                          ? std::string(kNoSymbolStart) + "in " + frame.module.substr(0, frame.module.find('-')) + ")"
                          : std::string(kNoSymbolStart) + "with no symbol)";
    } else if (std::string_view symbol = frame.label; symbol.ends_with(kEnd)) {
        symbol.remove_suffix(kEnd.size());
        if (std::ranges::count(symbol, '_') == 2) symbol.remove_prefix(symbol.find('_') + 1);  // The package.
        const std::size_t joint = symbol.find('_');
        if (std::ranges::count(symbol, '_') == 1 && std::isupper(static_cast<unsigned char>(symbol[0])) != 0)
            frame.label = z_decoded(symbol.substr(0, joint)) + "." + z_decoded(symbol.substr(joint + 1));
    }
    return frame;
}

}  // namespace mc::native
