#include "mpl/job.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>

#include "mpl/channel.hpp"
#include "mpl/proc_files.hpp"
#include "mpl/process.hpp"

namespace mc::mpl {
namespace {

// The name goes into a socket's address, so it is cut, from the front: its end says most. The hash keeps different ids
// apart, and is FNV-1a, since hosts must agree on it.
std::string fit_for_file(std::string name) {
    constexpr std::size_t kLongestName = 36;
    std::uint32_t hash = 2166136261U;
    for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
    std::replace_if(
        name.begin(), name.end(), [](unsigned char byte) { return std::isalnum(byte) == 0; }, '-');
    return name.substr(name.size() - std::min(name.size(), kLongestName)) + "-" + std::to_string(hash);
}

// Containers that share their host's name each have the same process ids.
std::string container_suffix() {
    constexpr ino_t kInitialPidNamespace = 0xEFFFFFFC;  // The kernel's PROC_PID_INIT_INO.
    struct stat status {};
    if (stat("/proc/self/ns/pid", &status) != 0 || status.st_ino == kInitialPidNamespace) return "";
    return "-" + std::to_string(status.st_ino);
}

std::string name_after(pid_t process) {
    const std::uint64_t start = task_status(process).start_ticks;
    return fit_for_file(host_name() + container_suffix() + "-" + std::to_string(process) + "-" + std::to_string(start));
}

// With -pmi-port the proxy listens on every address of its host, and a rank connects and says which it is.
Descriptor connect_to_hydra() {
    const char* const address = std::getenv("PMI_PORT");
    const char* const colon = address != nullptr ? std::strrchr(address, ':') : nullptr;
    if (colon == nullptr || this_launch().position.size != LaunchPosition::kUnknownSize) {
        const char* const number = std::getenv("PMI_FD");
        return Descriptor(number != nullptr ? dup(static_cast<int>(std::strtol(number, nullptr, 10))) : -1);
    }
    Descriptor link(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval patience{2, 0};
    setsockopt(link.number(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    sockaddr_in proxy{};
    proxy.sin_family = AF_INET;
    proxy.sin_port = htons(static_cast<std::uint16_t>(std::strtol(colon + 1, nullptr, 10)));
    proxy.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(link.number(), reinterpret_cast<const sockaddr*>(&proxy), sizeof proxy) != 0) return Descriptor();
    ask_pmi_server(link.number(), "cmd=initack pmiid=" + std::to_string(this_launch().position.rank));
    return link;
}

}  // namespace

JobName job_name(const Launch& launch, int size) {
    if (size == 1) return {name_after(getpid()), ""};
    const std::string spawned = launch.spawn_id.empty() ? "" : "-s";  // Some launchers give it its parent's id.
    if (launch.job_id.empty()) return {name_after(launch.parent) + spawned, ""};
    // Variables that give the wrong size are some other job's, or an enclosing one's.
    const bool is_contradicted = launch.position.size != size && launch.position.size != LaunchPosition::kUnknownSize;
    std::string id = is_contradicted ? launch.job_id + "-of-" + std::to_string(size) : launch.job_id;
    if (id.starts_with("127.") || id.starts_with("localhost")) id = host_name() + "-" + id;
    return {fit_for_file(id) + spawned, launch.is_hydra ? std::to_string(launch.parent) : ""};
}

// Were a rank only to exit, Hydra would leave other hosts running, and mix the status with those of the ranks that it
// kills. The message is PMI's, and is all that MPI_Abort sends.
void ask_launcher_to_end_job(int status) {
    constexpr unsigned kPatienceSeconds = 2;
    const Launch& launch = this_launch();
    // A process that MPI has found to be no rank of the launcher's job must not end that job.
    const bool is_stranger =
        launch.position.size != LaunchPosition::kUnknownSize && launch.position.size != launch_position().size;
    if (!launch.is_hydra || is_stranger) return;
    const Descriptor proxy = connect_to_hydra();
    const std::string message = "cmd=abort exitcode=" + std::to_string(status) + "\n";
    if (send(proxy.number(), message.data(), message.size(), MSG_NOSIGNAL) > 0) sleep(kPatienceSeconds);
}

}  // namespace mc::mpl
