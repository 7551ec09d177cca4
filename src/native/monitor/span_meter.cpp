#include "native/monitor/span_meter.hpp"

#include <algorithm>

#include "census/profile/mpi_span.hpp"
#include "mpl/clock.hpp"
#include "mpl/proc_files.hpp"

namespace mc::native {

SpanMeter::Reading SpanMeter::read() const { return {mpl::wall_time_ns(), mpl::runnable_nanoseconds_of(process_)}; }

void SpanMeter::stop() {
    if (!end_) end_ = read();
}

void SpanMeter::add_to(census::Counters& counters) const {
    if (!start_) return;
    const Reading end = end_ ? *end_ : read();
    const std::uint64_t span = end.wall_ns - start_->wall_ns;
    counters.set(census::kMpiSpan, span);
    if (start_->runnable_ns && end.runnable_ns)
        counters.set(census::kBlockedInSpan, span - std::min(span, *end.runnable_ns - *start_->runnable_ns));
}

}  // namespace mc::native
