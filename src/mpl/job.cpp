#include "mpl/job.hpp"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "mpl/launcher.hpp"
#include "mpl/process.hpp"

namespace mc::mpl {
namespace {

constexpr std::size_t kLongestName = 64;  // The name goes into a socket's address.

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

// The end of a name says most: a port or a process id.
std::string fit_for_file(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '-');
    return name.substr(name.size() - std::min(name.size(), kLongestName));
}

// The proxy through which MPICH's launcher, Hydra, runs the ranks of one host.
struct HydraProxy {
    int socket;
    pid_t process;
    std::string control_port;  // Where mpiexec listens. Hydra puts no name of the job in the environment.
};

std::optional<HydraProxy> hydra_proxy() {
    const std::string number = variable("PMI_FD");
    const auto socket = static_cast<int>(std::strtol(number.c_str(), nullptr, 10));
    ucred peer{};
    socklen_t size = sizeof peer;
    if (number.empty() || getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return std::nullopt;
    std::ifstream command("/proc/" + std::to_string(peer.pid) + "/cmdline");
    for (std::string word; std::getline(command, word, '\0');)
        if (word == "--control-port" && std::getline(command, word, '\0')) return HydraProxy{socket, peer.pid, word};
    return std::nullopt;
}

// Containers that share their host's name each have the same process ids.
std::string container_suffix() {
    constexpr ino_t kInitialPidNamespace = 0xEFFFFFFC;  // The kernel's PROC_PID_INIT_INO.
    struct stat status {};
    if (stat("/proc/self/ns/pid", &status) != 0 || status.st_ino == kInitialPidNamespace) return "";
    return "-" + std::to_string(status.st_ino);
}

}  // namespace

JobName job_name() {
    if (launch_position().size == 1)
        return {fit_for_file(host_name() + container_suffix() + "-" + std::to_string(getpid())), ""};
    if (const std::optional<HydraProxy> proxy = hydra_proxy())
        return {fit_for_file(proxy->control_port), std::to_string(proxy->process)};
    for (const char* const name : {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid"})
        if (const std::string id = variable(name); !id.empty()) return {fit_for_file(id), ""};
    return {fit_for_file("job-" + variable("SLURM_JOB_ID") + "-" + variable("SLURM_STEP_ID")), ""};
}

// Were a rank only to exit, Hydra would leave other hosts running, and mix the status with those of the ranks that it
// kills. The message is PMI's, and is all that MPI_Abort sends.
void ask_launcher_to_end_job(int status) {
    constexpr unsigned kPatienceSeconds = 2;
    if (const std::optional<HydraProxy> proxy = hydra_proxy()) {
        const std::string message = "cmd=abort exitcode=" + std::to_string(status) + "\n";
        if (send(proxy->socket, message.data(), message.size(), MSG_NOSIGNAL) > 0) sleep(kPatienceSeconds);
    }
}

}  // namespace mc::mpl
