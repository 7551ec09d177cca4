// How to step from a frame to its caller on x86-64, boiled down from a module's unwind tables.
#pragma once

#include <cstdint>

namespace mc::native {

// The caller's stack pointer is the frame's canonical address, and the return address lies just below that.
struct FrameRule {
    enum class Kind : std::uint8_t {
        Unusual,           // Such as a signal's frame. Only a full unwinder can take this step.
        Outermost,         // Or it has no tables.
        FromStackPointer,  // The canonical address is rsp + offset.
        FromFramePointer,  // It is rbp + offset.
        Realigned,         // It is stored at rbp + offset, and the caller's rbp at rbp.
    };

    std::int32_t offset;
    std::int16_t saved_frame_pointer;  // From the canonical address; 0 if rbp is unchanged.
    Kind kind;
};

FrameRule frame_rule_at(std::uintptr_t address);

}  // namespace mc::native
