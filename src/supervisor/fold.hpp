// From the rank reports to one incident, in which ranks that are alike are grouped.
#pragma once

#include <span>

#include "census/backtrace/naming.hpp"
#include "supervisor/messages.hpp"

namespace mc::supervisor {

// MPI gives errors to the peers of a rank that has died. So beside a failure of any other kind, they count as none.
void discount_secondary_mpi_errors(std::span<RankReport> reports);

// The rank reports are in order of rank.
census::Incident fold_reports(const ReportRequest& request, std::span<const RankReport> reports,
                              census::Symboliser* symboliser);

}  // namespace mc::supervisor
