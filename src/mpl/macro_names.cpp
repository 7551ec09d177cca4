#include "mpl/macro_names.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <span>

namespace mc::mpl {
namespace {

struct NumberedMacro {
    int number;
    std::string_view name;
};

// clang-format off
#define MC_M(macro) {macro, #macro}
constexpr NumberedMacro kSignalMacros[] = {
    MC_M(SIGHUP), MC_M(SIGINT), MC_M(SIGQUIT), MC_M(SIGILL), MC_M(SIGTRAP), MC_M(SIGABRT), MC_M(SIGBUS), MC_M(SIGFPE),
    MC_M(SIGKILL), MC_M(SIGUSR1), MC_M(SIGSEGV), MC_M(SIGUSR2), MC_M(SIGPIPE), MC_M(SIGALRM), MC_M(SIGTERM),
    MC_M(SIGSTKFLT), MC_M(SIGCHLD), MC_M(SIGCONT), MC_M(SIGSTOP), MC_M(SIGTSTP), MC_M(SIGTTIN), MC_M(SIGTTOU),
    MC_M(SIGURG), MC_M(SIGXCPU), MC_M(SIGXFSZ), MC_M(SIGVTALRM), MC_M(SIGPROF), MC_M(SIGWINCH), MC_M(SIGPOLL),
    MC_M(SIGPWR), MC_M(SIGSYS),
};

constexpr NumberedMacro kErrorMacros[] = {
    MC_M(EPERM), MC_M(ENOENT), MC_M(ESRCH), MC_M(EINTR), MC_M(EIO), MC_M(ENXIO), MC_M(E2BIG), MC_M(ENOEXEC),
    MC_M(EBADF), MC_M(ECHILD), MC_M(EAGAIN), MC_M(ENOMEM), MC_M(EACCES), MC_M(EFAULT), MC_M(ENOTBLK), MC_M(EBUSY),
    MC_M(EEXIST), MC_M(EXDEV), MC_M(ENODEV), MC_M(ENOTDIR), MC_M(EISDIR), MC_M(EINVAL), MC_M(ENFILE), MC_M(EMFILE),
    MC_M(ENOTTY), MC_M(ETXTBSY), MC_M(EFBIG), MC_M(ENOSPC), MC_M(ESPIPE), MC_M(EROFS), MC_M(EMLINK), MC_M(EPIPE),
    MC_M(EDOM), MC_M(ERANGE), MC_M(EDEADLK), MC_M(ENAMETOOLONG), MC_M(ENOLCK), MC_M(ENOSYS), MC_M(ENOTEMPTY),
    MC_M(ELOOP), MC_M(ENOMSG), MC_M(EIDRM), MC_M(ECHRNG), MC_M(EL2NSYNC), MC_M(EL3HLT), MC_M(EL3RST), MC_M(ELNRNG),
    MC_M(EUNATCH), MC_M(ENOCSI), MC_M(EL2HLT), MC_M(EBADE), MC_M(EBADR), MC_M(EXFULL), MC_M(ENOANO), MC_M(EBADRQC),
    MC_M(EBADSLT), MC_M(EBFONT), MC_M(ENOSTR), MC_M(ENODATA), MC_M(ETIME), MC_M(ENOSR), MC_M(ENONET), MC_M(ENOPKG),
    MC_M(EREMOTE), MC_M(ENOLINK), MC_M(EADV), MC_M(ESRMNT), MC_M(ECOMM), MC_M(EPROTO), MC_M(EMULTIHOP), MC_M(EDOTDOT),
    MC_M(EBADMSG), MC_M(EOVERFLOW), MC_M(ENOTUNIQ), MC_M(EBADFD), MC_M(EREMCHG), MC_M(ELIBACC), MC_M(ELIBBAD),
    MC_M(ELIBSCN), MC_M(ELIBMAX), MC_M(ELIBEXEC), MC_M(EILSEQ), MC_M(ERESTART), MC_M(ESTRPIPE), MC_M(EUSERS),
    MC_M(ENOTSOCK), MC_M(EDESTADDRREQ), MC_M(EMSGSIZE), MC_M(EPROTOTYPE), MC_M(ENOPROTOOPT), MC_M(EPROTONOSUPPORT),
    MC_M(ESOCKTNOSUPPORT), MC_M(EOPNOTSUPP), MC_M(EPFNOSUPPORT), MC_M(EAFNOSUPPORT), MC_M(EADDRINUSE),
    MC_M(EADDRNOTAVAIL), MC_M(ENETDOWN), MC_M(ENETUNREACH), MC_M(ENETRESET), MC_M(ECONNABORTED), MC_M(ECONNRESET),
    MC_M(ENOBUFS), MC_M(EISCONN), MC_M(ENOTCONN), MC_M(ESHUTDOWN), MC_M(ETOOMANYREFS), MC_M(ETIMEDOUT),
    MC_M(ECONNREFUSED), MC_M(EHOSTDOWN), MC_M(EHOSTUNREACH), MC_M(EALREADY), MC_M(EINPROGRESS), MC_M(ESTALE),
    MC_M(EUCLEAN), MC_M(ENOTNAM), MC_M(ENAVAIL), MC_M(EISNAM), MC_M(EREMOTEIO), MC_M(EDQUOT), MC_M(ENOMEDIUM),
    MC_M(EMEDIUMTYPE), MC_M(ECANCELED), MC_M(ENOKEY), MC_M(EKEYEXPIRED), MC_M(EKEYREVOKED), MC_M(EKEYREJECTED),
    MC_M(EOWNERDEAD), MC_M(ENOTRECOVERABLE), MC_M(ERFKILL), MC_M(EHWPOISON),
};
#undef MC_M
// clang-format on

std::string_view name_among(std::span<const NumberedMacro> macros, int number) {
    const auto found = std::ranges::find(macros, number, &NumberedMacro::number);
    return found == macros.end() ? "" : found->name;
}

}  // namespace

std::string_view signal_macro(int signal) { return name_among(kSignalMacros, signal); }

std::string_view error_macro(int error) { return name_among(kErrorMacros, error); }

}  // namespace mc::mpl
