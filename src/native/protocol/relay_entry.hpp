// How the preloaded library calls the relay, which it loads only at MPI_Finalize.
#pragma once

namespace mc::native {

// Carries out the collectives that the monitor asks for on `socket`, until it closes that.
using RelayEntry = void(int socket);

inline constexpr const char* kRelayEntry = "mpicensus_relay";

}  // namespace mc::native
