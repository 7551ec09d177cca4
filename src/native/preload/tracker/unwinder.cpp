#include "native/preload/tracker/unwinder.hpp"

#include <unwind.h>

#include "native/preload/signal_safe/state.hpp"
#include "native/preload/tracker/modules.hpp"

namespace mc::native {
namespace {

std::uintptr_t word_at(std::uintptr_t address) { return *reinterpret_cast<const std::uintptr_t*>(address); }

}  // namespace

// It stops at the first difference, so it reads no slot that a walk would not.
inline bool Unwinder::Trail::is_current(std::uintptr_t first_slot) const {
    if (depth == 0 || slots[0] != first_slot) return false;
    for (std::size_t frame = 0; frame < depth; ++frame)
        if (word_at(slots[frame]) != return_addresses[frame]) return false;
    return true;
}

inline std::uintptr_t Unwinder::OwnFrames::end_from(std::uintptr_t first_slot) const {
    std::uintptr_t slot = first_slot;
    for (std::size_t frame = 0; frame < depth; slot += sizes[frame++])
        if (word_at(slot) != return_addresses[frame]) return 0;
    return slot;
}

inline Unwinder::Trail& Unwinder::trail_at(std::uintptr_t first_slot) {
    return trails_[(first_slot + (word_at(first_slot) << 16)) * 0x9E3779B97F4A7C15 >> (64 - kTrailBits)];
}

inline std::span<const Place> Unwinder::follow(Trail& trail) {
    note_ = &trail.note;
    return std::span(trail.places).first(trail.depth);
}

inline const Unwinder::KnownAddress& Unwinder::look_up(std::uintptr_t address) {
    KnownAddress& known = cache_[(address ^ address >> kCacheBits) % cache_.size()];
    if (known.address != address) [[unlikely]]
        known = {address, place_of(address), frame_rule_at(address)};
    return known;
}

// Says whether there is room for more.
inline bool Unwinder::add(Place place, std::size_t& depth) {
    if (depth == places_.size()) [[unlikely]] {
        places_.back() = Place::omitted();
        return false;
    }
    places_[depth] = place;
    depth += depth > 0 || place.module() != own_module_ ? 1 : 0;
    return true;
}

// Gives up at a frame that has no simple rule.
inline std::optional<std::span<const Place>> Unwinder::unwind_by_rules() {
#if defined(__x86_64__)
    const auto own_frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    if (const std::uintptr_t slot = own_frames_.end_from(own_frame + 8); slot != 0) [[likely]] {
        if (Trail& known = trail_at(slot); known.is_current(slot)) return follow(known);
    }
    own_frames_.depth = 0;
    bool is_in_own_frames = true;
    std::uintptr_t frame_pointer = word_at(own_frame);
    std::uintptr_t stack_pointer = own_frame + 16;
    std::size_t depth = 0;
    Trail* trail = nullptr;  // The one that this walk is laying.
    for (std::uintptr_t return_address = 0; (return_address = word_at(stack_pointer - 8)) != 0;) {
        const auto& [address, place, rule] = look_up(return_address - 1);
        if (depth == 0 && place.module() != own_module_) {
            trail = &trail_at(stack_pointer - 8);
            if (trail->is_current(stack_pointer - 8)) return follow(*trail);
            trail->depth = trail->note = 0;
        }
        const bool is_outermost = rule.kind == FrameRule::Kind::Outermost;
        const bool has_fixed_size = rule.kind == FrameRule::Kind::FromStackPointer;
        is_in_own_frames &=
            place.module() == own_module_ && has_fixed_size && own_frames_.depth < OwnFrames::kMostFrames;
        if (is_in_own_frames) {
            own_frames_.sizes[own_frames_.depth] = rule.offset;
            own_frames_.return_addresses[own_frames_.depth++] = return_address;
        }
        if (depth == Trail::kMostFrames || !(has_fixed_size || is_outermost)) trail = nullptr;
        if (trail != nullptr) {
            trail->slots[depth] = stack_pointer - 8;
            trail->return_addresses[depth] = return_address;
            trail->places[depth] = place;
            if (is_outermost) trail->depth = depth + 1;
        }
        if (!add(place, depth) || is_outermost) break;
        if (has_fixed_size) [[likely]] {
            stack_pointer += rule.offset;
        } else if (rule.kind == FrameRule::Kind::FromFramePointer) {
            stack_pointer = frame_pointer + rule.offset;
        } else if (rule.kind == FrameRule::Kind::Realigned) {
            stack_pointer = word_at(frame_pointer + rule.offset);
            frame_pointer = word_at(frame_pointer);
        } else {
            return std::nullopt;
        }
        if (rule.saved_frame_pointer != 0) frame_pointer = word_at(stack_pointer + rule.saved_frame_pointer);
    }
    return std::span(places_).first(depth);
#else
    return std::nullopt;
#endif
}

std::span<const Place> Unwinder::unwind_in_full() {
    const auto add_frame = [](_Unwind_Context* frame, void* self) {
        int was_interrupted = 0;
        const std::uintptr_t address = _Unwind_GetIPInfo(frame, &was_interrupted);
        Unwinder& unwinder = *static_cast<Unwinder*>(self);
        const bool goes_on =
            address != 0 && unwinder.add(place_of(was_interrupted != 0 ? address : address - 1), unwinder.depth_);
        return goes_on ? _URC_NO_REASON : _URC_END_OF_STACK;
    };
    depth_ = 0;
    _Unwind_Backtrace(add_frame, this);
    return {places_.data(), depth_};
}

// See Note [Meeting the interpreter].
[[gnu::noinline]] std::span<const Place> Unwinder::with_python(std::span<const Place> native) {
    if (!python::is_identified() && std::ranges::count(native, python::interpreter.code.module, &Place::module) > 0)
        python::identify();
    const std::span<const Place> mixed = mixed_.of(native);
    if (mixed.data() == native.data()) return native;
    note_ = &unkept_note_;
    if (mixed_.has_python() && python::interpreter.stage != python::Stage::Running) python::note_running();
    return mixed;
}

std::span<const Place> Unwinder::unwind() {
    if (const std::uint32_t unloads = unload_count.load(std::memory_order_acquire); unloads != unloads_seen_) {
        cache_.fill({});
        for (Trail& trail : trails_) trail.depth = 0;
        unloads_seen_ = unloads;
    }
    own_module_ = shared_state()->own_module;
    note_ = &(unkept_note_ = 0);
    const std::optional<std::span<const Place>> by_rules = unwind_by_rules();
    const std::span<const Place> native = by_rules ? *by_rules : unwind_in_full();
    return python::is_mapped() ? with_python(native) : native;
}

}  // namespace mc::native
