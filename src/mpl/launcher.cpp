// Note [Nested launchers]
// A rank inherits the variables of every launcher above it, as when mpiexec runs inside an srun step. Those that count
// were set last, so they are the ones that the fewest of its ancestors share. Where that is a tie, because one launcher
// sets several kinds or passes the environment to another host, the order of `kLaunchers` decides.
#include "mpl/launcher.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <optional>
#include <string_view>

namespace mc::mpl {
namespace {

// Each is the name of a variable, or empty.
struct LauncherVariables {
    std::string_view rank;
    std::string_view size;
    std::string_view local_size;
    std::array<std::string_view, 4> job_id;
};

// A launcher that can run inside another comes before it.
constexpr LauncherVariables kLaunchers[] = {
    // MVAPICH's mpirun_rsh.
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE", {"MPISPAWN_MPIRUN_HOST", "MPIRUN_ID"}},
    // Open MPI's mpiexec.
    {"OMPI_COMM_WORLD_RANK",
     "OMPI_COMM_WORLD_SIZE",
     "OMPI_COMM_WORLD_LOCAL_SIZE",
     {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid"}},
    // Any PMI server. Of those that no other row names, only Intel's gives an id.
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", {"I_MPI_HYDRA_UUID"}},
    // Flux, whose ids are unique only within an instance.
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", "", {"FLUX_JOB_ID_PATH", "FLUX_JOB_ID"}},
    // IBM's jsrun.
    {"JSM_NAMESPACE_RANK", "JSM_NAMESPACE_SIZE", "", {"LSB_JOBID", "PMIX_NAMESPACE"}},
    // Slurm. Only srun sets the step's size, whereas SLURM_NTASKS is set for a batch script's plain commands too. The
    // tasks per node are a plain number only on one node.
    {"SLURM_PROCID",
     "SLURM_STEP_NUM_TASKS",
     "SLURM_STEP_TASKS_PER_NODE",
     {"SLURM_CLUSTER_NAME", "SLURM_JOB_ID", "SLURM_RESTART_COUNT", "SLURM_STEP_ID"}},
    // Cray's PALS and ALPS.
    {"PALS_RANKID", "", "", {"PALS_APID"}},
    {"ALPS_APP_PE", "", "", {"ALPS_APP_ID"}},
    // Any PMIx server, such as prterun.
    {"PMIX_RANK", "", "", {"PMIX_NAMESPACE"}},
    // A PMI server that is reached by its port.
    {"PMI_ID", "", "", {}},
};

struct LaunchCandidate {
    Launch launch;
    std::size_t depth = 1;  // Where the launcher is in the lineage.
};

std::optional<int> count_in(const ProcessInfo& process, std::string_view variable) {
    const std::string_view text = process.variable(variable);
    int count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc{} || end != text.end() || count < 0) return std::nullopt;
    return count;
}

std::string job_id_in(const ProcessInfo& process, const LauncherVariables& variables) {
    std::string id;
    for (const std::string_view name : variables.job_id)
        if (const std::string_view value = process.variable(name); !value.empty())
            id.append(id.empty() ? "" : "-").append(value);
    return id;
}

std::optional<Launch> launch_in(const ProcessInfo& process, const LauncherVariables& variables) {
    const std::optional<int> rank = count_in(process, variables.rank);
    const std::optional<int> size =
        variables.size.empty() ? LaunchPosition::kUnknownSize : count_in(process, variables.size);
    if (!rank || !size || *rank >= *size) return std::nullopt;
    Launch launch;
    launch.position = {*rank, *size, true};
    launch.job_id = job_id_in(process, variables);
    launch.is_one_host = count_in(process, variables.local_size) == size;
    return launch;
}

// The variables outlive the connection in a shell that a rank has started, and MPI_Init would fail on them.
bool has_lost_pmi_socket(const ProcessInfo& self) {
    const std::optional<int> descriptor = count_in(self, "PMI_FD");
    struct stat status {};
    return descriptor && (fstat(*descriptor, &status) != 0 || !S_ISSOCK(status.st_mode));
}

std::optional<LaunchCandidate> candidate_from(std::span<const ProcessInfo> lineage,
                                              const LauncherVariables& variables) {
    const std::optional<Launch> launch = launch_in(lineage[0], variables);
    if (!launch || (variables.rank == "PMI_RANK" && has_lost_pmi_socket(lineage[0]))) return std::nullopt;
    // Ids are left out, since launchers share PMIX_NAMESPACE.
    const auto has_same = [&](const ProcessInfo& ancestor) {
        const std::optional<Launch> theirs = launch_in(ancestor, variables);
        return theirs && theirs->position.rank == launch->position.rank &&
               theirs->position.size == launch->position.size;
    };
    const auto launcher = std::find_if_not(lineage.begin() + 1, lineage.end(), has_same);
    return LaunchCandidate{*launch, static_cast<std::size_t>(launcher - lineage.begin())};
}

// Hydra puts no id in the environment, but its proxy's arguments say where mpiexec listens, and for which group.
std::optional<LaunchCandidate> hydra_candidate(std::span<const ProcessInfo> lineage) {
    const auto proxy = std::find_if(lineage.begin() + 1, lineage.end(), [](const ProcessInfo& ancestor) {
        return !ancestor.option("--control-port").empty() && !ancestor.option("--proxy-id").empty();
    });
    if (proxy == lineage.end()) return std::nullopt;
    std::optional<Launch> launch =
        launch_in(lineage[0], proxy->option("--pmi-port") == "1"
                                  ? LauncherVariables{"PMI_ID", "", "", {}}
                                  : LauncherVariables{"PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", {}});
    if (!launch) return std::nullopt;
    launch->is_hydra = true;
    launch->job_id = proxy->option("--control-port");
    if (const std::string_view group = proxy->option("--pgid"); !group.empty() && group != "0") {
        launch->spawn_id = group;
        launch->job_id.append("-").append(group);
    }
    return LaunchCandidate{*launch, static_cast<std::size_t>(proxy - lineage.begin())};
}

// Flux and Slurm set PMI's variables beside their own, and a wrapper may copy one launcher's into another's.
bool describes_same_job(const LaunchCandidate& chosen, const LaunchCandidate& other) {
    const LaunchPosition& ours = chosen.launch.position;
    const LaunchPosition& theirs = other.launch.position;
    if (ours.rank != theirs.rank) return false;
    return theirs.size == LaunchPosition::kUnknownSize ? other.depth == chosen.depth : theirs.size == ours.size;
}

std::string spawn_id_in(const ProcessInfo& self, const std::string& job_id) {
    if (self.variable("PMI_SPAWNED") != "1" && self.variable("OMPI_PARENT_PORT").empty()) return "";
    return job_id.empty() ? "1" : job_id.substr(job_id.rfind('@') + 1);  // PRRTE numbers its jobs after an @.
}

// In MPICH 5 one proxy runs a job and all that it spawns. Their key-value spaces are named kvs_PID_GROUP_...
void ask_hydra_for_group(Launch& launch, const ProcessInfo& self) {
    const std::optional<int> socket = count_in(self, "PMI_FD");
    const std::string reply = socket ? ask_pmi_server(*socket, "cmd=get_my_kvsname") : "";
    constexpr std::string_view kKey = "kvsname=kvs_";
    const std::size_t key = reply.find(kKey);
    const std::size_t start = key == std::string::npos ? key : reply.find('_', key + kKey.size());
    if (start == std::string::npos) return;
    launch.spawn_id = reply.substr(start + 1, reply.find_first_of("_ ", start + 1) - start - 1);
    launch.job_id += "-" + launch.spawn_id;
    launch.may_share_id = false;
}

struct RankAndSize {
    int rank;
    int size;
};

std::atomic<RankAndSize> position_from_mpi{RankAndSize{0, 0}};

}  // namespace

Launch launch_of(std::span<const ProcessInfo> lineage) {
    std::vector<LaunchCandidate> candidates;
    if (std::optional<LaunchCandidate> hydra = hydra_candidate(lineage)) candidates.push_back(std::move(*hydra));
    for (const LauncherVariables& variables : kLaunchers)
        if (std::optional<LaunchCandidate> candidate = candidate_from(lineage, variables))
            candidates.push_back(std::move(*candidate));
    std::ranges::stable_sort(candidates, {}, &LaunchCandidate::depth);

    LaunchCandidate chosen = candidates.empty() ? LaunchCandidate{} : candidates.front();
    if (chosen.launch.job_id.empty()) {
        const auto named = std::ranges::find_if(candidates, [&](const LaunchCandidate& other) {
            return !other.launch.job_id.empty() && describes_same_job(chosen, other);
        });
        if (named != candidates.end()) {
            const LaunchPosition position = chosen.launch.position;
            chosen = *named;
            chosen.launch.position = position;
        }
    }

    Launch& launch = chosen.launch;
    const ProcessInfo& self = lineage[0];
    const bool has_connection =
        count_in(self, "PMI_FD") ? !has_lost_pmi_socket(self) : !self.variable("PMI_PORT").empty();
    if (candidates.empty() && has_connection) launch.position = {0, LaunchPosition::kUnknownSize, true};
    launch.may_share_id = launch.spawn_id.empty() && self.variable("PMI_SPAWNED") == "1";
    if (launch.spawn_id.empty()) launch.spawn_id = spawn_id_in(self, launch.job_id);
    launch.parent = chosen.depth < lineage.size() ? lineage[chosen.depth].id : 0;
    launch.is_task = launch.position.launched && chosen.depth == 1;
    return launch;
}

const Launch& this_launch() {
    static const Launch launch = [] {
        const std::vector<ProcessInfo> lineage = own_lineage();
        Launch found = launch_of(lineage);
        if (found.is_hydra && found.may_share_id) ask_hydra_for_group(found, lineage[0]);
        return found;
    }();
    return launch;
}

// A byte at a time, since what follows the line is not ours.
std::string ask_pmi_server(int socket, const std::string& request) {
    constexpr int kPatienceMilliseconds = 5000;
    const std::string line = request + "\n";
    if (send(socket, line.data(), line.size(), MSG_NOSIGNAL) < 0) return "";
    std::string reply;
    pollfd news{socket, POLLIN, 0};
    for (char byte = 0; poll(&news, 1, kPatienceMilliseconds) > 0 && recv(socket, &byte, 1, 0) == 1; reply += byte)
        if (byte == '\n') return reply;
    return "";
}

LaunchPosition launch_position() {
    const RankAndSize told = position_from_mpi;
    const LaunchPosition& launched = this_launch().position;
    return told.size == 0 ? launched : LaunchPosition{told.rank, told.size, launched.launched || told.size > 1};
}

void set_launch_position(int rank, int size) {
    if (rank >= 0 && rank < size) position_from_mpi = {rank, size};
}

}  // namespace mc::mpl
