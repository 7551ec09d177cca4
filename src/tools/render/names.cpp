#include "tools/render/names.hpp"

#include <algorithm>

#include "tools/render/units.hpp"

namespace mc::tools {

using census::BandKind;
using census::Breakdown;

std::string frame_name(const census::Frame& frame) {
    return frame.kind == census::FrameKind::Caf ? frame.module + "." + frame.label : frame.label;
}

// A span is `FILE:8:1-12` or `FILE:(3,1)-(4,9)`, and the file's name may have colons of its own.
std::string frame_line(const census::Frame& frame) {
    const std::string& span = frame.span;
    const std::size_t colon = span.rfind(':');
    if (colon == std::string::npos) return "";
    if (span[colon + 1] != '(') return span.substr(0, colon);
    return span.substr(0, colon + 1) + span.substr(colon + 2, span.find(',', colon) - (colon + 2));
}

std::vector<std::string> frame_names(const census::Catalogue& catalogue, census::StackId stack) {
    std::vector<std::string> names;
    for (; stack != census::kRootStack; stack = catalogue.stacks[stack].parent)
        names.push_back(frame_name(catalogue.top_frame(stack)));
    return names;
}

std::string stack_name(const census::Catalogue& catalogue, census::StackId stack) {
    if (stack == census::kRootStack) return catalogue.top_frame(stack).label;
    std::vector<std::string> names = frame_names(catalogue, stack);
    std::reverse(names.begin(), names.end());
    return joined(names, ";");
}

std::string band_name(const census::Catalogue& catalogue, const census::Band& band) {
    switch (band.kind) {
    case BandKind::Other: return "OTHER";
    case BandKind::Many: return "MANY";
    case BandKind::Unmeasured: return "UNMEASURED";
    case BandKind::Plain: break;
    }
    switch (band.breakdown) {
    case Breakdown::Stack:
    case Breakdown::Holding: return stack_name(catalogue, band.stacks[0]);
    case Breakdown::CostCentre:
    case Breakdown::Function: return frame_name(catalogue.frames[band.frame]);
    case Breakdown::Retainer: {
        std::vector<std::string> labels;
        labels.reserve(band.stacks.size());
        for (const census::StackId member : band.stacks) labels.push_back(catalogue.top_frame(member).label);
        return joined(labels, ",");
    }
    case Breakdown::Module:
    case Breakdown::Description:
    case Breakdown::Type:
    case Breakdown::ClosureType: break;
    }
    return band.name;
}

std::string command_line(const census::Invocation& invocation) {
    std::vector<std::string> words{invocation.program, "+RTS"};
    words.insert(words.end(), invocation.runtime_flags.begin(), invocation.runtime_flags.end());
    words.emplace_back("-RTS");
    words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
    std::string line = joined(words, " ");
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return line;
}

}  // namespace mc::tools
