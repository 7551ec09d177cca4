#include "native/preload/objects/object_scan_policy.hpp"

#include <algorithm>
#include <utility>

#include "native/preload/python/interpreter.hpp"
#include "native/preload/signal_safe/state.hpp"
#include "native/protocol/mpi_clock.hpp"

namespace mc::native {
namespace {

constexpr unsigned kMostRepeatedScans = 6;

// It turns false before any module is torn down. An interpreter that is loaded again may be at another address.
bool is_interpreter_initialised() {
    static int (*is_initialised)() = nullptr;
    static std::uintptr_t found_for = 0;
    if (python::minor_version() == 0) return false;
    if (std::exchange(found_for, python::interpreter.code_type) != python::interpreter.code_type)
        is_initialised = python::find<int()>("Py_IsInitialized");
    return is_initialised != nullptr && is_initialised() != 0;
}

// The frame may have been unmapped, which is a change too.
bool has_watched_word_changed(const ObjectScans& scans) {
    bool has_changed = false;
    const auto compare = [&] {
        has_changed = std::ranges::any_of(scans.watches, [](const WatchedWord& watch) {
            return watch.address != 0 && *reinterpret_cast<const volatile std::uint32_t*>(watch.address) != watch.value;
        });
    };
    return scans.watches[0].address != 0 && (!survives(compare) || has_changed);
}

}  // namespace

bool ObjectScanPolicy::applies() {
    if (!is_running_) is_running_ = is_interpreter_initialised();
    return is_running_;
}

ObjectScanPolicy::Reason ObjectScanPolicy::reason_to_scan(const SharedState& shared,
                                                          std::uint64_t released_bytes) const {
    const ObjectScans& scans = shared.objects;
    const std::uint64_t live = shared.live_bytes;
    const std::uint64_t near_peak = shared.peak_bytes - std::min(shared.peak_bytes, scans.margin_bytes);
    const bool has_grown = live >= scanned_bytes_ + 2 * scans.margin_bytes;
    if (has_grown && released_bytes > 0 && live - released_bytes < near_peak) {
        const bool is_steady = released_bytes < scans.margin_bytes;
        if (live >= scanned_bytes_ + scans.growth_bytes ||
            nanoseconds_on(CLOCK_MONOTONIC) >= (is_steady ? steady_rest_until_ns_ : sudden_rest_until_ns_))
            return is_steady ? Reason::SteadyDrop : Reason::SuddenDrop;
    }
    if (live >= scanned_bytes_ + scans.growth_bytes) return Reason::Growth;
    const bool is_as_large = live + 2 * scans.margin_bytes >= scanned_bytes_;
    if (!is_as_large || repeats_ >= kMostRepeatedScans || !has_watched_word_changed(scans)) return Reason::None;
    return released_bytes < scans.margin_bytes ? Reason::NewHolder : Reason::SuddenDrop;
}

bool ObjectScanPolicy::is_due(const SharedState& shared, std::uint64_t released_bytes) {
    if (!is_interpreter_initialised()) return true;
    const Reason reason = reason_to_scan(shared, released_bytes);
    if (reason != Reason::None) reason_ = reason;
    return reason != Reason::None;
}

bool ObjectScanPolicy::before_scan(SharedState& shared) {
    ObjectScans& scans = shared.objects;
    scans.minor_version = 0;
    if (!applies()) return false;
    auto* const main_interpreter = python::find<void*()>("PyInterpreterState_Main");
    auto* const first_thread_of = python::find<void*(void*)>("PyInterpreterState_ThreadHead");
    if (void* const interpreter = main_interpreter != nullptr ? main_interpreter() : nullptr;
        interpreter != nullptr && first_thread_of != nullptr) {
        scans.minor_version = python::minor_version();
        scans.type_of_types = reinterpret_cast<std::uintptr_t>(python::find<char>("PyType_Type"));
        scans.interpreter = reinterpret_cast<std::uintptr_t>(interpreter);
        scans.first_thread_state = reinterpret_cast<std::uintptr_t>(first_thread_of(interpreter));
    }
    scans.is_dropping = reason_ == Reason::SuddenDrop || reason_ == Reason::SteadyDrop;
    is_running_ = is_interpreter_initialised();
    if (!is_running_) bytes_at_end_ = shared.live_bytes;
    return !is_running_;
}

void ObjectScanPolicy::after_scan(const SharedState& shared, std::uint64_t rest_until_ns) {
    const Reason reason = std::exchange(reason_, Reason::None);
    repeats_ = reason == Reason::NewHolder ? repeats_ + 1 : 0;
    if (reason == Reason::SuddenDrop) sudden_rest_until_ns_ = rest_until_ns;
    if (reason == Reason::SteadyDrop) steady_rest_until_ns_ = rest_until_ns;
    scanned_bytes_ = std::max(scanned_bytes_, shared.live_bytes);
}

}  // namespace mc::native
